import type { Summary } from './summary.ts';

// No URI has this key.
const ANY = -1;

/** The URI keys of many entries in one packed array, which is searched far quicker than they are one by one. */
export class UriTable<Entry extends { summary?: Summary }> {
  readonly #keys: Int32Array;
  /** For each key, the position of its entry. */
  readonly #positions: Int32Array;
  readonly #entries: readonly Entry[];

  constructor(entries: readonly Entry[]) {
    const keysOf = ({ summary }: Entry) => summary?.uris ?? [ANY];
    const length = entries.reduce((sum, entry) => sum + keysOf(entry).length, 0);
    this.#entries = entries;
    this.#keys = new Int32Array(length);
    this.#positions = new Int32Array(length);
    let at = 0;
    for (const [position, entry] of entries.entries()) {
      this.#keys.set(keysOf(entry), at);
      this.#positions.fill(position, at, (at += keysOf(entry).length));
    }
  }

  /** In their order: the entries that have one of the keys, or that have no summary yet. */
  mayHold(keys: number[]): Entry[] {
    const found = new Set<number>();
    for (const key of [ANY, ...keys])
      for (let at = this.#keys.indexOf(key); at !== -1; at = this.#keys.indexOf(key, at + 1))
        found.add(this.#positions[at] ?? 0);
    return [...found].sort((a, b) => a - b).flatMap((position) => this.#entries[position] ?? []);
  }
}
