import { SERVER_NAME } from '../product.ts';
import type { Mark, Problem, Verdict } from './statement.ts';

/** The `_meta` key of a result's display. A call asks for one by setting this key to true in its own `_meta`. */
export const DISPLAY_META_KEY = `${SERVER_NAME}/display`;

/** From `start` up to `end`, in UTF-16 units. */
export type Place = [start: number, end: number];

/** What only the view needs. It travels in `_meta` and in records, so that no model pays for it. */
export interface Display {
  v: 1;
  /** The answer that places refer to. Absent where that is the `answer` of the result or record. */
  answer?: string;
  /** That answer is cut. This URI gives all of it. */
  answer_uri?: string;
  marks: Mark[];
  /** The answer calls its first source 0. The view calls it 1, as the result does. */
  marks_from_zero?: true;
  /** The figures and marks that warnings name. */
  flags: { code: string; figure?: string; place: Place }[];
  statements: DisplayStatement[];
  /** Of all statements, also those that are not listed. */
  counts: Record<Verdict, number>;
  sources: DisplaySource[];
}

export interface DisplayStatement {
  /** In the answer. */
  place?: Place;
  verdict: Verdict;
  problem?: Problem;
  /** In the answer: the words that differ. */
  conflict?: Place;
  /** The statement without its markup, to stand beside the source's words: with `differs`, and in a record. */
  words?: Words;
  links: DisplayLink[];
}

/** A sentence or table row of a source. */
export interface DisplayLink {
  /** Counts from 1. */
  source: number;
  /** In the source's text. */
  place: Place;
  /** In the source's text: the words that the statement differs from. */
  conflict?: Place;
}

export interface DisplaySource {
  title?: string;
  clause?: string;
  /** A page or a range of pages, with no word before it. */
  page?: string;
  /** In the library's own words, such as 现行 or repealed. */
  status?: string;
  /** The passage without its markup. Absent where that is the `text` of the same source in the result or record. */
  text?: string;
  /** Stretches of the passage are left out, each for an ellipsis. This URI gives all of it. */
  whole_uri?: string;
  /** By their start; one that holds another comes first. */
  parts?: Part[];
}

export interface Words {
  text: string;
  /** Superscripts and subscripts. */
  parts?: Part[];
  conflict?: Place;
}

/** What a stretch of text was, before its markup was taken away. */
export type Part = [
  kind: 'table' | 'row' | 'cell' | 'header' | 'heading' | 'sup' | 'sub' | 'image',
  start: number,
  end: number,
  colspan?: number,
  rowspan?: number,
];
