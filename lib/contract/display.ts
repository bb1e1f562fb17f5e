import { SERVER_NAME } from '../product.ts';
import type { Mark, Problem, Verdict } from './statement.ts';

/** The `_meta` key of a result's display. A call asks for one by setting this key to true in its own `_meta`. */
export const DISPLAY_META_KEY = `${SERVER_NAME}/display`;

/** From `start` up to `end`, in UTF-16 units. */
export type Place = [start: number, end: number];

/** What only the view needs. It travels in `_meta` and in records, so that no model pays for it. */
export interface Display {
  /** In 1, the older check, `linked` meant only "the closest sentence", and nothing was `reworded`. */
  v: 1 | 2;
  /** The answer that places refer to. Absent where that is the `answer` of the result or record. */
  answer?: string;
  /** That answer is cut. This URI gives all of it. */
  answer_uri?: string;
  marks: DisplayMark[];
  /** The answer calls its first source 0. The view calls it 1, as the result does. */
  marks_from_zero?: true;
  /** The figures and marks that warnings name. */
  flags: { code: string; figure?: string; place: Place }[];
  /** In the answer's order, without its headings. */
  statements: DisplayStatement[];
  /** Indexes into `statements` of those that differ, were not found or are reworded, the most doubtful first. */
  doubtful?: number[];
  /** Of all statements, also those that are not listed. */
  counts: Partial<Record<Verdict, number>>;
  /** The answer's LaTeX, and how it reads. */
  formulas?: { place: Place; words: Words }[];
  /** The answer's tables, be they Markdown or pasted cells. A row's statements lie within its place. */
  tables?: DisplayTable[];
  sources: DisplaySource[];
}

export interface DisplayMark extends Mark {
  /** Words that the mark says itself, such as 条款5.2.1 or a link's text. They stand before its numbers. */
  label?: string;
}

export interface DisplayTable {
  /** Its cells were parted by tabs or commas, so a Markdown reader does not see a table. */
  pasted?: true;
  /** A cell's place is in the answer, and its text has no markup. */
  rows: { place: Place; header?: true; cells: { place: Place; text: string }[] }[];
}

export interface DisplayStatement {
  /** In the answer. */
  place?: Place;
  verdict: Verdict;
  problem?: Problem;
  /** In the answer: the words that differ. */
  conflict?: Place;
  /** The statement without its markup, to stand beside the source's words. */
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
  /** In the source's text: the headings, lead-in and headers that govern it, in order. */
  context?: Place[];
  /** In the source's text, within `place` or `context`: words that the statement lacks. */
  left_out?: Place[];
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
  /** Words that the provision lacks. */
  added?: Place[];
}

/** What a stretch of text was, before its markup was taken away. */
export type Part = [
  kind: 'table' | 'row' | 'cell' | 'header' | 'heading' | 'sup' | 'sub' | 'image',
  start: number,
  end: number,
  colspan?: number,
  rowspan?: number,
];
