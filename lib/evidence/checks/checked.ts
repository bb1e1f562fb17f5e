// What the checks take and give. Every span here is one in raw text: the whole answer, or a whole passage.
import type { Mark, Problem, Verdict } from '../../contract/statement.ts';
import type { Warning } from '../../contract/warning.ts';
import type { Plain, Span } from '../plain/plain.ts';

export interface ToCheck {
  /** Empty for a draft. */
  question: string;
  answer: Plain;
  sources: {
    passage: Plain;
    title?: string;
    /** Its clause and page, as a person cites them. */ locator: string[];
  }[];
}

/** A sentence or table row of a source, or as much of it as a quote may hold. */
export interface Link extends Span {
  /** Counts from 1. */
  source: number;
  /** The words in it that conflict with the statement. */
  conflict?: Span;
}

export interface CheckedStatement extends Span {
  verdict: Verdict;
  problem?: Problem;
  /** For a model: what the source says instead. */
  message?: string;
  /** The words of the statement that differ. */
  conflict?: Span;
  links: Link[];
}

export interface Checked {
  marks: Mark[];
  /** Whether the answer's marks count from zero. A mark's `sources` count from 1 all the same. */
  marksFromZero: boolean;
  statements: CheckedStatement[];
  /** `places` are those of a warning's figure or mark. */
  warnings: (Warning & { places?: Span[] })[];
}
