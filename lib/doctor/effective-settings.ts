import { type Declaration, declarations } from '../server/config/declarations.ts';
import type { LoadedSettings } from '../server/config/load-settings.ts';
import type { SettingName, Settings } from '../server/config/settings.ts';
import { type EffectiveSetting, MASK } from './shown-setting.ts';

/** Every setting that has a value, and where it came from. */
export function effectiveSettings({ settings, origins }: LoadedSettings): EffectiveSetting[] {
  return (Object.keys(declarations) as SettingName[]).flatMap((name) => {
    const value = settings[name];
    if (value === undefined) return [];
    const { secret }: Declaration = declarations[name];
    return [{ name, value: secret ? MASK : shown(value), origin: origins[name] ?? 'default' }];
  });
}

function shown(value: NonNullable<Settings[SettingName]>): string {
  if (Array.isArray(value)) return value.join(',');
  return typeof value === 'object' ? value.path : String(value);
}
