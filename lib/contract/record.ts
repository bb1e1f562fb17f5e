import type { Display } from './display.ts';
import type { Notice } from './notice.ts';
import type { Source } from './result.ts';
import type { Mark, Statement } from './statement.ts';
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

/** A record as it is stored, and as `GET /records/ID.json` gives it. Every later release must open this format. */
export interface AnswerRecord extends WholeAnswer {
  v: 1;
  id: string;
  /** ISO 8601, in UTC. */
  time: string;
  request_id: string;
  asked_by: { user: string; issuer?: string; role?: string };
  top_k: number;
  sidecar_version: string;
}

/** One page of `GET /records.json`, newest first. */
export interface RecordList {
  /** A damaged record has no question. */
  records: { id: string; time: string; question?: string }[];
  /** Send it as `?before=` for the next page. */
  next?: string;
}
