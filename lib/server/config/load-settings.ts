import { existsSync } from 'node:fs';
import { declarations } from './declarations.ts';
import { type EnvFile, parseEnvFile } from './env-file.ts';
import { readText } from './read-text.ts';
import { parseSettings, type SettingName, type Settings, type SettingValues } from './settings.ts';

export interface SettingSources {
  /** Beats the file. */
  env: SettingValues;
  /** The settings file. By default `.env`, which need not exist. */
  config?: string;
  /** The backend's own `.env`. It only supplies values for `${NAME}`. */
  backendEnv?: string;
}

export interface LoadedSettings {
  settings: Settings;
  /** For each setting that is set: `environment`, or the file and line. */
  origins: Partial<Record<SettingName, string>>;
  /** Oddities that do not stop a start. */
  notes: string[];
}

/** Gathers and parses the settings, or throws one UsageError that lists every fault. */
export function loadSettings({ env, config, backendEnv }: SettingSources): LoadedSettings {
  const path = config ?? '.env';
  const backend =
    backendEnv === undefined ? undefined : parseEnvFile(readText(backendEnv).text, (name) => env[name]);
  const saved = config === undefined && !existsSync(path) ? undefined : readText(path);
  const file = parseEnvFile(
    saved?.text ?? '',
    (name) => env[name] || backend?.entries.get(name.toUpperCase())?.value,
  );

  const values: SettingValues = {};
  const origins: LoadedSettings['origins'] = {};
  const set = (name: string, value: string | undefined, origin: string): void => {
    if (!isSetting(name) || !value?.trim()) return;
    values[name] = value;
    origins[name] = origin;
  };
  for (const [name, { value, line }] of file.entries) set(name, value, `${path}, line ${line}`);
  for (const [name, value] of Object.entries(env)) set(name.toUpperCase(), value, 'environment');

  const { faults, notes } = review(file, path, values);
  // Big5 and Latin-1 pass for it, and would give other letters.
  if (
    saved?.encoding === 'GB18030' &&
    [...file.entries.values()].some(({ value }) => /\P{ASCII}/u.test(value))
  )
    notes.push(`${path} was read as GB18030. If it has another encoding, save it as UTF-8.`);
  return { settings: parseSettings(values, faults), origins, notes };
}

/** A line that was meant to set something and did not is a fault: ALLOWED_ROLES would be off, unnoticed. */
function review(file: EnvFile, path: string, values: SettingValues): { faults: string[]; notes: string[] } {
  const faults: string[] = [];
  const notes: string[] = [];
  const report = (name: string, message: string): void => {
    (isSetting(name) && values[name] === undefined ? faults : notes).push(message);
  };

  for (const { line, name } of file.skipped) {
    const subject = `${path}, line ${line}${isSetting(name) ? ` (${name})` : ''}`;
    report(name, `${subject} cannot be read. Write NAME=value, with a plain = and any quotes closed.`);
  }
  const referred = new Set(
    [...file.entries.values()].flatMap((entry) => entry.references.map(({ name }) => name)),
  );
  for (const [name, { line, references }] of file.entries) {
    if (!isSetting(name)) {
      if (!referred.has(name)) notes.push(`${path}, line ${line}: ${name} is not a setting, and is ignored.`);
      continue;
    }
    for (const missing of references.filter(({ found }) => !found)) {
      // Inside a longer secret, the "name" is a piece of that secret.
      const reference = values[name] === undefined ? missing.name : 'NAME';
      report(
        name,
        `${path}, line ${line}: ${name} uses \${${reference}}, which is not set. Check its spelling, and name the backend's .env with --backend-env.`,
      );
    }
  }
  return { faults, notes };
}

function isSetting(name: string): name is SettingName {
  return Object.hasOwn(declarations, name);
}
