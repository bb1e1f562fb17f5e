import type { Display } from './display.ts';
import type { Notice } from './notice.ts';
import type { Source } from './result.ts';
import type { Mark, Statement, Verdict } from './statement.ts';
import type { Warning } from './warning.ts';

/** An answer with nothing cut, and what the checks saw in it. */
export interface WholeAnswer {
  question: string;
  status: 'answered' | 'no_sources';
  answer: string;
  answer_sha256: string;
  sources: Source[];
  marks: Mark[];
  statements: Statement[];
  /** How many more statements the answer has than are listed. */
  statements_omitted?: number;
  warnings: Warning[];
  notices: Notice[];
  display: Display;
}

/** In a draft's record, `question` is the title and `answer` the text. With `passages`, the answer is empty. */
export const RECORD_KINDS = ['answer', 'passages', 'draft'] as const;

export type RecordKind = (typeof RECORD_KINDS)[number];

/** A question that found some of a draft's sources. It names no record, since an id is a link. */
export interface DraftQuestion {
  question: string;
  top_k: number;
  /** The draft's numbers for them. */
  sources: number[];
}

/** A record as it is stored, and as `GET /records/ID.json` gives it. Every later release must open this format. */
export interface AnswerRecord extends WholeAnswer {
  /** In 1, the older check, `linked` meant only "the closest sentence". */
  v: 1 | 2;
  id: string;
  /** A record without one is an answer. */
  kind?: RecordKind;
  /** ISO 8601, in UTC. */
  time: string;
  request_id: string;
  asked_by: { user: string; username?: string; issuer?: string; role?: string };
  /** Absent in a draft. */
  top_k?: number;
  /** In a draft. Exports leave them out. */
  questions?: DraftQuestion[];
  /** In a draft: when the backend last gave each source, in their order. */
  retrieved?: string[];
  sidecar_version: string;
}

/** `closest` is the `linked` of the older check, which is no pass. */
export type ListedVerdict = Verdict | 'closest';

/** A damaged record has only `id` and `time`. */
export interface RecordRow {
  id: string;
  time: string;
  question?: string;
  kind?: RecordKind;
  user?: string;
  username?: string;
  verdicts?: Partial<Record<ListedVerdict, number>>;
  older_check?: true;
}

/** One page of `GET /records.json?q=&verdict=&kind=&user=&before=`, newest first. */
export interface RecordList {
  records: RecordRow[];
  /** Send it as `?before=`, with the same filters, for the next page. */
  next?: string;
  /** Some records could not be searched yet, so this page may lack some. Ask again. */
  incomplete?: true;
  /** The caller may send `user`: a name, an id, or `*` for everyone. */
  auditor?: true;
}
