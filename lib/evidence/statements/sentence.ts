// An answer and a passage are read in the same way, so that their sentences can be compared.
import type { Figure } from '../figures/figure.ts';
import type { Part, Span } from '../plain/plain.ts';
import { startingIn, startsIn } from './spans.ts';
import { splitPhrases } from './split.ts';
import { type Term, termsOf } from './terms.ts';

/** A plain text, with what was found in it. */
export interface Reading {
  /** The source's number, counting from 1. It is 0 for the answer. */
  source: number;
  text: string;
  parts: Part[];
  figures: Figure[];
}

/** The words between two commas, or a table's cell. */
export interface Phrase extends Span {
  terms: Term[];
  figures: Figure[];
  /** For a cell: the headings of its column. */
  headings?: Phrase[];
}

/** A sentence, a list item or a table's row. */
export interface Sentence extends Span {
  source: number;
  /** The whole text that it stands in. */
  text: string;
  phrases: Phrase[];
  terms: Term[];
  figures: Figure[];
  /** The sentence that opens its list or its table. */
  leadIn?: Sentence;
  /** The list that it opens. */
  items: Sentence[];
  row?: {
    table: Span;
    isHeader: boolean;
    /** The cells of earlier rows that reach down into this one. */
    spanning: Phrase[];
  };
}

/** A figure where it stands. */
export interface Place {
  sentence: Sentence;
  figure: Figure;
}

export interface PhraseIn {
  sentence: Sentence;
  phrase: Phrase;
}

export function readSentence({ source, text, figures: all }: Reading, span: Span, cells?: Span[]): Sentence {
  const figures = startingIn(span, all);
  const terms = termsOf(text, span, figures);
  const phrases = (cells ?? splitPhrases(text, span, figures)).map(({ start, end }) => ({
    start,
    end,
    terms: startingIn({ start, end }, terms),
    figures: startingIn({ start, end }, figures),
  }));
  return { start: span.start, end: span.end, source, text, phrases, terms, figures, items: [] };
}

export function phraseOf({ phrases }: Sentence, span: Span): Phrase | undefined {
  return phrases.find((phrase) => startsIn(phrase, span));
}

/** The phrases between the semicolons on either side of a phrase. */
export function ruleOf({ text, phrases }: Sentence, phrase: Phrase): Phrase[] {
  const endsRule = ({ end }: Phrase) => /[；;]/.test(text.charAt(end - 1));
  const at = phrases.indexOf(phrase);
  const from = phrases.findLastIndex((each, i) => i < at && endsRule(each)) + 1;
  const last = phrases.findIndex((each, i) => i >= at && endsRule(each));
  return phrases.slice(from, last < 0 ? undefined : last + 1);
}

/** The terms that a sentence leaves unsaid: those of its lead-in, and for a row those of its headings. */
function inheritedTerms({ leadIn, row, phrases }: Sentence): Term[] {
  const cells = row ? [...row.spanning, ...phrases.flatMap(({ headings = [] }) => headings)] : [];
  return [...cells.flatMap(({ terms }) => terms), ...(leadIn?.terms ?? [])];
}

export const allTermsOf = (sentence: Sentence): Term[] =>
  sentence.leadIn || sentence.row ? [...sentence.terms, ...inheritedTerms(sentence)] : sentence.terms;
