import type { Settings } from './declarations.ts';
import { boolean } from './kinds.ts';

/**
 * Whether traces are on. OpenTelemetry's variables are often set for a whole cluster, so its specification has a
 * program warn of a value that it does not know, and go on without it.
 */
export function traceSwitches(settings: Settings): { on: boolean; warnings: string[] } {
  const disabled = boolean.safeParse(settings.OTEL_SDK_DISABLED).data;
  const exporters: string[] = settings.OTEL_TRACES_EXPORTER?.toLowerCase().match(/[^\s,]+/g) ?? [];
  const endpoint = settings.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT ?? settings.OTEL_EXPORTER_OTLP_ENDPOINT;

  const warnings = exporters
    .filter((name) => name !== 'otlp' && name !== 'none')
    .map((name) => `OTEL_TRACES_EXPORTER names "${name}", which is ignored. Use otlp or none.`);
  if (disabled === undefined) warnings.push('OTEL_SDK_DISABLED is neither true nor false, and is ignored.');
  const wanted = exporters.includes('otlp') || endpoint !== undefined;
  return { on: wanted && !disabled && !exporters.includes('none'), warnings };
}
