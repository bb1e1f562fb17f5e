// What the check gives. Every span is one in plain text: the answer's, or a passage's.
import type { Problem, Verdict } from '../../contract/statement.ts';
import type { Span } from '../read/plain/plain.ts';

export type Finding = Judgement | Flag;

/** The verdict on one statement. */
export interface Judgement extends Span {
  verdict: Verdict;
  problem?: Problem;
  /** For a model: what the source says instead. */
  message?: string;
  /** Its words that differ. */
  conflict?: Span;
  /** Its words that the provision lacks. */
  added: Span[];
  quotes: Quote[];
  /** It only opens what follows, so a reader need not count it. */
  isOpening: boolean;
}

/** A provision, or as much of it as a quote may hold. */
export interface Quote extends Span {
  /** Counts from 1. */
  source: number;
  /** All of it, for a reader who has room. */
  whole: Span;
  /** What governs it. */
  context: Span[];
  leftOut: Span[];
  conflict?: Span;
}

/** A figure or a mark that no source has, or something that was not checked. */
export interface Flag {
  code:
    | 'unsupported_figure'
    | 'figure_from_question'
    | 'dangling_citation'
    | 'other_language'
    | 'no_text'
    | 'figures_not_read'
    | 'statements_not_read';
  /** The same for every place of one value. */
  key?: string;
  place?: Span;
}

export const judgementsIn = (findings: Finding[]): Judgement[] =>
  findings.filter((each) => 'verdict' in each);

export const flagsIn = (findings: Finding[]): Flag[] => findings.filter((each) => 'code' in each);
