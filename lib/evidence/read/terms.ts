import { CHINESE_FILLER, ENGLISH_FILLER } from '../vocabulary/filler.ts';
import { type Figure, isClaim } from './figures/figure.ts';
import type { Span } from './plain/plain.ts';
import { matchesIn } from './spans.ts';

/** What wording is compared by: two Chinese characters, the stem of an English word, or a figure. It takes no dictionary. */
export interface Term extends Span {
  /** The same for all spellings. */
  key: string;
  figure?: Figure;
}

const RUN = new RegExp(
  String.raw`${CHINESE_FILLER}|((?:(?!${CHINESE_FILLER})[\u4e00-\u9fff])+)|([A-Za-zⅠ-Ⅻ][A-Za-z\d]*)`,
  'g',
);
const STEM_LETTERS = 6;

/** The terms of a span, in order. `figures` are those in it. */
export function termsOf(text: string, span: Span, figures: Figure[] = []): Term[] {
  const terms: Term[] = [];
  let from = span.start;
  for (const figure of figures) {
    // The numerals of 一般 and 第三方 are words.
    if (!isClaim(figure)) continue;
    // 国六b is the 6b of a table's heading.
    const key = figure.states.find((fact) => fact.startsWith('substage')) ?? figure.states[0] ?? '';
    addWords(terms, text, { start: from, end: figure.start });
    terms.push({ start: figure.start, end: figure.end, key, figure });
    from = figure.end;
  }
  addWords(terms, text, { start: from, end: span.end });
  return terms;
}

function addWords(terms: Term[], text: string, span: Span): void {
  for (const { start, end, match } of matchesIn(text, span, RUN)) {
    const [, chinese, latin] = match;
    if (chinese) {
      for (let at = start; at + 2 <= end; at++)
        terms.push({ start: at, end: at + 2, key: text.slice(at, at + 2) });
    } else if (latin && !ENGLISH_FILLER.has(latin.toLowerCase())) {
      terms.push({ start, end, key: stem(latin.toLowerCase()) });
    }
  }
}

export function stem(word: string): string {
  if (/\d/.test(word)) return word;
  return word.replace(/(?<=...)(?:ies|ied|ing|ed|es|(?<!s)s|e|ly|y)$/, '').slice(0, STEM_LETTERS);
}

export const isChinese = ({ key }: Term): boolean => key >= '\u4e00' && key < '\ua000';

/**
 * How much wording the terms make, in words: two Chinese characters count as one.
 * Counting characters is fairer than counting pairs, of which a change of word order breaks many.
 */
export function wordCount(terms: Term[]): number {
  let [count, end] = [0, 0];
  for (const term of terms) {
    if (term.figure) continue;
    count += term.start < end ? 0.5 : 1;
    end = term.end;
  }
  return count;
}

/** Words and figures together. */
export const sizeOf = (terms: Term[]): number =>
  wordCount(terms) + terms.filter(({ figure }) => figure).length;

/** How many words of `terms` stand in `others` too. */
export function sharedWords(terms: Term[], others: Term[]): number {
  const keys = keysOf(others);
  return wordCount(terms.filter(({ key }) => keys.has(key)));
}

export const shareIn = (terms: Term[], others: Term[]): number =>
  sharedWords(terms, others) / (wordCount(terms) || 1);

export const keysOf = (terms: Term[]): Set<string> => new Set(terms.map(({ key }) => key));

/** The letters and digits of a text, so that spacing, punctuation and letter case make no difference. */
export const lettersOf = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '');
