// An answer and a passage are read in the same way, so that their sentences can be compared.
import type { Figure } from './figures/figure.ts';
import type { Plain, Span } from './plain/plain.ts';
import { startingIn, startsIn } from './spans.ts';
import { splitPhrases } from './split.ts';
import { type Term, termsOf } from './terms.ts';

/** A plain text, with what was found in it. */
export interface Text extends Plain {
  /** The source's number, counting from 1. It is 0 for the answer. */
  source: number;
  figures: Figure[];
}

/** The words between two commas, or a table's cell. */
export interface Phrase extends Span {
  terms: Term[];
  figures: Figure[];
  /** For a cell: the headers of its column, and the cells of earlier rows that reach down beside it. */
  headers: Phrase[];
}

/** A sentence, a list item or a table's row, with all that governs it. In a source, this is a provision. */
export interface Sentence extends Span {
  source: number;
  /** The whole text that it stands in. */
  text: string;
  kind: 'prose' | 'heading' | 'lead-in' | 'header' | 'row';
  /** Without its number. */
  phrases: Phrase[];
  terms: Term[];
  figures: Figure[];
  /** Its parent headings, lead-ins, caption and group row, outermost first. */
  governors: Sentence[];
  /** The clause that it opens, such as `5.2.1` or `17`. */
  opens?: string;
  /** The clause that it stands in. A source's fields may name several. */
  clauses: string[];
  /** The items that it stands in, such as the c and 8 of 573.6(c)(8). */
  items: string[];
  /** The next sentence, if it opens with a "but". */
  exception?: Span;
  /** Set in bold or as a heading, so its writer meant it as one. */
  isSetOff?: boolean;
}

/** A provision's figure. It may stand in one of its governors. */
export interface Place {
  sentence: Sentence;
  figure: Figure;
}

export interface PhraseIn {
  sentence: Sentence;
  phrase: Phrase;
}

/** `body` is where its words start, or its cells. */
export function readSentence(
  { source, text, figures: all }: Text,
  span: Span,
  body: number | Span[],
): Sentence {
  const figures = startingIn(span, all);
  const parts = Array.isArray(body) ? body : splitPhrases(text, { start: body, end: span.end }, figures);
  const phrases = parts.map(({ start, end }) => {
    const own = startingIn({ start, end }, figures);
    return { start, end, terms: termsOf(text, { start, end }, own), figures: own, headers: [] };
  });
  const terms = phrases.flatMap((phrase) => phrase.terms);
  const { start, end } = span;
  return {
    start,
    end,
    source,
    text,
    kind: 'prose',
    phrases,
    terms,
    figures,
    governors: [],
    clauses: [],
    items: [],
  };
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

export function leadInOf({ governors }: Sentence): Sentence | undefined {
  return governors.findLast(({ kind }) => kind === 'lead-in');
}

export function headersOf({ phrases }: Sentence): Phrase[] {
  return [...new Set(phrases.flatMap(({ headers }) => headers))];
}

/** The terms that a sentence leaves unsaid, because what governs it has said them. */
export function inheritedTerms(sentence: Sentence): Term[] {
  return [...sentence.governors, ...headersOf(sentence)].flatMap(({ terms }) => terms);
}

export const allTermsOf = (sentence: Sentence): Term[] => [...sentence.terms, ...inheritedTerms(sentence)];
