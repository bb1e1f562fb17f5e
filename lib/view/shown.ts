import type { Notice } from '../contract/notice.ts';
import type { SearchResult, Source } from '../contract/result.ts';
import type { Mark, Statement } from '../contract/statement.ts';
import type { Warning } from '../contract/warning.ts';

/** What the view draws: a search's result, a record, or a draft together with what `check_draft` gave for it. */
export interface Shown {
  status?: SearchResult['status'];
  answer: string;
  answer_uri?: string;
  sources?: Source[];
  warnings: Warning[];
  notices?: Notice[];
  marks?: Mark[];
  marks_from_zero?: boolean;
  statements?: Statement[];
}

/** Gives the whole text behind a URI, through `read_source`. What it throws may name an `outcome`. */
export type ReadWhole = (uri: string) => Promise<string>;
