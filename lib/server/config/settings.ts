import { UsageError } from '../../errors.ts';
import { shorten } from '../../text/cut.ts';
import { conflictsAmong } from './conflicts.ts';
import { type Declaration, declarations, type SettingName, type Settings } from './declarations.ts';

export type { SettingName, Settings };

/** Settings as text, such as `process.env`. An empty value counts as unset. */
export type SettingValues = Record<string, string | undefined>;

/** Parses settings, or throws one UsageError that lists every fault with its fix. */
export function parseSettings(values: SettingValues, earlierFaults: string[] = []): Settings {
  const faults = [...earlierFaults];
  const parsed: Record<string, unknown> = {};
  const wrong = new Set<string>();
  for (const [name, declaration] of Object.entries<Declaration>(declarations)) {
    const value = values[name]?.trim() ? values[name] : declaration.default;
    if (value === undefined) continue;
    const result = declaration.kind.safeParse(value);
    if (result.success) {
      parsed[name] = result.data;
    } else {
      wrong.add(name);
      faults.push(`${name} ${result.error.issues[0]?.message}${shown(value, declaration)}.`);
    }
  }
  faults.push(...conflictsAmong(parsed, wrong));
  if (faults.length > 0) {
    throw new UsageError(
      ['The settings need a change:', ...faults.map((fault) => `  - ${fault}`)].join('\n'),
    );
  }
  return parsed as Settings;
}

function shown(value: string, { secret }: Declaration): string {
  // A URL can carry a password or a key, and a key can be pasted where its path belongs.
  if (secret || /[@?]|-----BEGIN/.test(value)) return '';
  return `; got ${JSON.stringify(shorten(value, 200))}`;
}
