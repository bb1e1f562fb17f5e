import type { RecordKind } from '../contract/record.ts';
import type { SearchResult } from '../contract/result.ts';

/** What the view draws: a tool's result, a record, or a draft together with what `check_draft` gave for it. */
export interface Shown extends Partial<SearchResult> {
  /** A result names none: it is `passages` if it has no `answer`. */
  kind?: RecordKind;
}

export function kindOf({ kind, answer }: Shown): RecordKind {
  return kind ?? (answer === undefined ? 'passages' : 'answer');
}

/** Gives the whole text behind a URI, through `read_source`. What it throws may name an `outcome`. */
export type ReadWhole = (uri: string) => Promise<string>;
