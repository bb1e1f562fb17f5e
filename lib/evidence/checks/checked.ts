// What the checks take and give. Every span here is one in raw text: the whole answer, or a whole passage.
import type { Mark, Problem, Verdict } from '../../contract/statement.ts';
import type { Warning } from '../../contract/warning.ts';
import type { Plain, Span } from '../plain/plain.ts';
import type { Source } from '../statements/library.ts';

export interface ToCheck {
  /** Empty for a draft. */
  question: string;
  answer: Plain;
  sources: Source[];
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

/** `places` are those of its figure or mark. */
export type PlacedWarning = Warning & { places?: Span[] };

export interface Checked {
  marks: Mark[];
  /** Whether the answer's marks count from zero. A mark's `sources` count from 1 all the same. */
  marksFromZero: boolean;
  statements: CheckedStatement[];
  /** False if the answer or the sources were too long for every statement to be compared. */
  complete: boolean;
  warnings: PlacedWarning[];
  /** With those that `warnings` leaves out, since the view highlights them all. */
  flagged: PlacedWarning[];
}
