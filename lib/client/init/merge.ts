import { isDeepStrictEqual } from 'node:util';
import { SERVER_NAME } from '../../product.ts';
import { reference, type Entry } from '../../contract/client-entry.ts';
import { isRecord } from '../../text/json.ts';
import { editAt, readAt, setMember } from './jsonc.ts';

export interface Merged {
  text: string;
  /** Keys of an earlier entry that belong to the other way of connecting. */
  removed: string[];
  /** Variables and headers to which the user gave a value of their own. */
  kept: string[];
}

const BRIDGE_KEYS = ['command', 'args', 'env', 'envFile', 'cwd'];
const DIRECT_KEYS = ['url', 'baseUrl', 'headers'];

/** Puts the entry into a config that has no fault. What the user added to an earlier entry stays. */
export function mergeEntry(config: string, entry: Entry): Merged {
  const path = [entry.section, SERVER_NAME];
  const merged = isRecord(readAt(config, ...path))
    ? update(config, path, entry.server)
    : { text: setMember(config, [entry.section], SERVER_NAME, entry.server), removed: [], kept: [] };

  const server = JSON.stringify(readAt(merged.text, ...path));
  for (const input of entry.inputs.toReversed()) {
    const declared = readAt(merged.text, 'inputs');
    if (!server.includes(reference(input)) || JSON.stringify(declared)?.includes(`"id":"${input.id}"`))
      continue;
    merged.text = declared
      ? editAt(merged.text, ['inputs', 0], input)
      : editAt(merged.text, ['inputs'], [input]);
  }
  return merged;
}

function update(config: string, path: string[], server: Entry['server']): Merged {
  const earlier = (key: string) => readAt(config, ...path, key);
  const { env, headers, ...ours } = server;
  if (ours.args) ours.args = [...nodeFlags(earlier('command'), earlier('args')), ...ours.args];

  let text = config;
  for (const [key, value] of Object.entries(ours)) {
    if (!isDeepStrictEqual(earlier(key), value)) text = setMember(text, path, key, value);
  }

  const kept: string[] = [];
  for (const [key, values] of Object.entries({ env, headers })) {
    const present = Object.entries(earlier(key) ?? {});
    for (const [name, value] of Object.entries(values ?? {})) {
      // Header names ignore case, and so do variables on Windows.
      const own = present.find(([other]) => other.toLowerCase() === name.toLowerCase());
      if (!own) text = setMember(text, [...path, key], name, value);
      else if (own[1] !== value) kept.push(own[0]);
    }
  }

  const foreign = ours.command ? DIRECT_KEYS : BRIDGE_KEYS;
  const staleType = !ours.type && (earlier('type') === 'stdio') !== (ours.command !== undefined);
  const removed = [...foreign, ...(staleType ? ['type'] : [])].filter((key) => earlier(key) !== undefined);
  for (const key of removed) text = editAt(text, [...path, key], undefined);
  if (!ours.command && !headers) {
    // A client that has a token to send never starts a browser sign-in.
    const names = Object.keys(earlier('headers') ?? {});
    const tokens = names.filter((name) => name.toLowerCase() === 'authorization');
    const gone = tokens.length < names.length ? tokens.map((name) => ['headers', name]) : [['headers']];
    for (const place of gone) text = editAt(text, [...path, ...place], undefined);
    removed.push(...tokens);
  }
  return { text, removed, kept };
}

/** What the user put ahead of the bridge's file, such as `--use-system-ca`. */
function nodeFlags(command: unknown, args: unknown): string[] {
  if (typeof command !== 'string' || !/(^|[\\/])node(js)?(\.exe)?$/i.test(command)) return [];
  if (!Array.isArray(args)) return [];
  return args.slice(0, Math.max(args.indexOf('connect') - 1, 0)).map(String);
}
