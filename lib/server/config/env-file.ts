// Reads .env text as python-dotenv and pydantic-settings do. Node's readers differ: they cut the secret
// `ab#cd` to `ab`, and then no token of the backend verifies.

interface EnvEntry {
  value: string;
  line: number;
  /** Each `${NAME}` in the value, and whether anything supplied it. */
  references: { name: string; found: boolean }[];
}

export interface EnvFile {
  /** By upper-case name; the last of a name wins. */
  entries: Map<string, EnvEntry>;
  /** Lines that Python skips, with the name that each starts with. */
  skipped: { line: number; name: string }[];
}

const SPACE = String.raw`[^\S\n]*`;
const NAME = new RegExp(String.raw`(?:export[^\S\n]+)?(?:'([^']+)'|([^=#\s'][^=#\s]*))${SPACE}`, 'y');
const EQUALS = new RegExp(`=(${SPACE})`, 'y');
const QUOTED = { "'": /'((?:\\.|[^'\\])*)'/sy, '"': /"((?:\\.|[^"\\])*)"/sy };
const ESCAPE = { "'": /\\([\\'])/g, '"': /\\([\\'"abfnrtv])/g };
const CONTROLS: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };
const LINE_END = new RegExp(String.raw`${SPACE}(?:#[^\n]*)?(?:\n|$)`, 'y');
const REST_OF_LINE = /[^\n]*/y;
const REFERENCE = /\$\{([^}:]*)(?::-([^}]*))?\}/g;

/** `outside` supplies a `${NAME}` that no earlier line sets. */
export function parseEnvFile(source: string, outside: (name: string) => string | undefined): EnvFile {
  const reader = new Reader(source.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n'));
  const file: EnvFile = { entries: new Map(), skipped: [] };
  const earlier = new Map<string, string>();

  while (!reader.atEnd) {
    if (reader.take(LINE_END)) continue;
    reader.take(/\s*/y);
    const { line } = reader;
    const [, quotedName, bareName] = reader.take(NAME) ?? [];
    const name = quotedName ?? bareName;
    const raw = name === undefined ? undefined : readValue(reader);
    if (name === undefined || raw === undefined || !reader.take(LINE_END)) {
      file.skipped.push({ line, name: /\w+/.exec(name ?? '')?.[0].toUpperCase() ?? '' });
      reader.take(REST_OF_LINE);
      continue;
    }
    const references: EnvEntry['references'] = [];
    const value = raw.replace(REFERENCE, (_, referred: string, fallback: string | undefined) => {
      const supplied = earlier.get(referred) ?? outside(referred) ?? fallback;
      references.push({ name: referred, found: supplied !== undefined });
      return supplied ?? '';
    });
    earlier.set(name, value);
    file.entries.set(name.toUpperCase(), { value, line, references });
  }
  return file;
}

function readValue(reader: Reader): string | undefined {
  const equals = reader.take(EQUALS);
  if (!equals) return undefined;
  const first = reader.next;
  if (first === '#' && equals[1]) return '';
  if (first === '"' || first === "'") {
    return reader
      .take(QUOTED[first])?.[1]
      ?.replace(ESCAPE[first], (_, char: string) => CONTROLS[char] ?? char);
  }
  return reader.take(REST_OF_LINE)?.[0].replace(/\s#.*/s, '').trimEnd();
}

class Reader {
  line = 1;
  #position = 0;
  readonly #text: string;

  constructor(text: string) {
    this.#text = text;
  }

  get atEnd(): boolean {
    return this.#position >= this.#text.length;
  }

  get next(): string | undefined {
    return this.#text[this.#position];
  }

  /** Moves past a sticky pattern if it matches here. */
  take(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = this.#position;
    const match = pattern.exec(this.#text) ?? undefined;
    if (match) {
      this.#position += match[0].length;
      this.line += match[0].split('\n').length - 1;
    }
    return match;
  }
}
