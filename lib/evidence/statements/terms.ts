import type { Figure } from '../figures/figure.ts';
import type { Span } from '../plain/plain.ts';
import { matchesIn } from './spans.ts';

/** What wording is compared by: two Chinese characters, the stem of an English word, or a figure. It takes no dictionary. */
export interface Term extends Span {
  /** The same for all spellings. */
  key: string;
  figure?: Figure;
}

// Words that any rule holds, and those with which an answer frames one. The checks read "not" and "may" themselves.
const CHINESE_FILLER = [
  '中华人民共和国|根据|依据|依照|按照|相关|有关|规定|应当|应该|必须|可以|不得|不能|禁止|严禁|允许|[有无]权|无需|需要|如果|或者|以及|并且|而且|但是',
  '因此|所以|此外|另外|同时|首先|其次|最后|总之|综上所述|综上|也就是说|具体来说|具体而言|例如|比如|其中|通常|一般',
  '至少|至多|最[多少高低长短迟晚]|然后|可能|某些|[仍依]然|同样',
  '您好|注意|以上|以下|下列|进行|予以|[的了是在和与或及并且其该您你我这那也还都就则将被把由对等为不未]',
].join('|');
const ENGLISH_FILLER = new Set(
  `a about according additionally all also an and any are as at based be been being both but by can cannot could do does
  each finally for from further furthermore had has have he her his however i if in into is it its may might moreover must
  need no not note of on or per s shall she should so such than that the their them then there therefore these they this those
  to under was we were when where which while who will with would you your`.split(/\s+/),
);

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
    const [key] = figure.states;
    // The numerals of 一般 and 第三方 are words.
    if (key === undefined || figure.needs.length === 0) continue;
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

function stem(word: string): string {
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

/** The share of the terms' wording that `has` knows, from 0 to 1. */
export function shareFound(terms: Term[], has: (key: string) => boolean): number {
  return wordCount(terms.filter(({ key }) => has(key))) / (wordCount(terms) || 1);
}

/** How many words of `terms` stand in `others` too. */
export function sharedWords(terms: Term[], others: Term[]): number {
  const keys = keySet(others);
  return wordCount(terms.filter(({ key }) => keys.has(key)));
}

// A source's sentence is compared with many statements.
const keySets = new WeakMap<Term[], ReadonlySet<string>>();

export function keySet(terms: Term[]): ReadonlySet<string> {
  const keys = keySets.get(terms) ?? keysOf(terms);
  keySets.set(terms, keys);
  return keys;
}

export const shareIn = (terms: Term[], others: Term[]): number =>
  sharedWords(terms, others) / (wordCount(terms) || 1);

export const keysOf = (terms: Term[]): Set<string> => new Set(terms.map(({ key }) => key));
