import type { Display, DisplaySource } from './display.ts';
import type { Notice } from './notice.ts';
import type { Statement, Verdict } from './statement.ts';
import type { Warning } from './warning.ts';

/**
 * `same`: the old text stands whole in the new, and its clause gained no words.
 * `changed`: the same stretch of the same clause, or of its newer edition, has other words.
 * `not_in_force`: the backend now says so, whatever the words.
 * `not_returned`: the later records do not hold all of it. That is no proof of a repeal, nor that it is unchanged.
 */
export type SourceState = 'same' | 'changed' | 'not_in_force' | 'not_returned';

/** `GET /records/ID/changes.json?against=ID2`: how the passages of a record stand in later records. */
export interface Changes {
  /** One for each source of the old record, in its order. */
  sources: SourceChange[];
  /** The old record's, checked against the new passages. Those that got worse come first. */
  statements: StatementChange[];
  /** The old record's text. With the next three, it is drawn as any result is. */
  answer: string;
  warnings: Warning[];
  notices: Notice[];
  /** Its sources keep the old numbers, and hold the new passages. One that was not returned has no text. */
  display: Display;
}

export interface SourceChange {
  /** Its number in the old record. */
  n: number;
  state: SourceState;
  /** With `changed`, and with `not_in_force` if the words differ too: the new passage. */
  text?: string;
  /** With `text`: the stretch that both hold, without markup, in reading order. */
  diff?: DiffRun[];
  /** How the old record cites it. */
  before: Cited;
  /** How the later record cites it, which may be as another edition or clause. Absent with `not_returned`. */
  now?: Cited;
}

export type Cited = Pick<DisplaySource, 'title' | 'clause' | 'page' | 'status'>;

/** Words that both texts have, or with `change`, that only one has. */
export interface DiffRun {
  text: string;
  change?: 'removed' | 'added';
}

export interface StatementChange extends Statement {
  /** What today's check gives on the old passages. The record's own verdict may be an older check's. */
  before: Verdict;
  /** The gravest state of the passages that it rests on. Absent if it rests on none. */
  state?: SourceState;
  /** `verdict` is worse than `before`, or its passage is not in force. */
  worse?: true;
  /** Its index in `display.statements`. A heading has none. */
  shown?: number;
}
