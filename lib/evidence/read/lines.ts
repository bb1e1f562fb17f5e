// What a line's number and shape say of its place in an outline.
import { MODAL } from '../vocabulary/force.ts';
import { WHOLE, wholeValue } from './figures/chinese-numerals.ts';
import { isValue } from './figures/figure.ts';
import { matchAt, sticky } from './figures/sticky.ts';
import type { Span } from './plain/plain.ts';
import { rawSpan } from './plain/rewrite.ts';
import { readSentence, type Sentence, type Text } from './sentence.ts';
import { startingIn, textOf } from './spans.ts';
import { LIST_MARKER, MARKED, splitSentences } from './split.ts';

export interface Line {
  sentences: [Sentence, ...Sentence[]];
  /** The same for the items of one list. */
  style?: string;
  /** Its own letters and numbers: the 8 and i of (8)(i). */
  items: string[];
  /** How many # stand before it. */
  depth?: number;
  isChapter: boolean;
  /** Its first sentence names a subject and says nothing of it. */
  isTitle: boolean;
}

const MARKER = new RegExp(LIST_MARKER, 'g');
// \u2063 stands for a label, such as a clause's mark, which may come between the numbers.
const MARKERS = sticky(`(?:(?:${LIST_MARKER}|\u2063+)[ \t]?){1,4}`);
const CLAUSE = sticky(
  String.raw`(?:第(${WHOLE})条(?:之(.))?(?![的第所、和至中，]|规定|要求)|(?:§ ?|S|Article )(\d{1,4}(?:\.\d{1,4}){0,6})\.?(?= [A-Z]|\n)|((?:[A-Z]\.?)?\d{1,3}(?:\.\d{1,3}){1,6}|[A-Z]\.\d\d?)\.?(?=[ \t]?[\u4e00-\u9fff]|[ \t][A-Z(（]|\n))[ \t]?`,
);
const CHAPTER = sticky(String.raw`第${WHOLE}[编章节](?!\S*[，。])`);
const CAPTION = /^(?:续?表|Table) ?[A-Z]?\.?\d[^。]*$/;
const SAYS_SOMETHING = new RegExp(
  String.raw`[，；;。！!？?${MARKED}]|[:：]$|\b(?:is|are|has|have|means|appl(?:y|ies))\b|${MODAL.source}`,
  'i',
);
const MAX_TITLE = { characters: 30, words: 12 };

/** The lines of a stretch of prose. A clause's number starts one, also where a parser has lost the line's end. */
export function* readLines(text: Text, within: Span): Generator<Line> {
  let line: Line | undefined;
  for (const span of splitSentences(text.text, within)) {
    const isNew = !line || text.text.slice(line.sentences.at(-1)?.end, span.start).includes('\n');
    const marker = matchAt(MARKERS, text.text, span.start)?.[0] ?? '';
    const markers = marker.match(MARKER) ?? [];
    const clause = clauseAt(text, span.start + marker.length);
    const sentence = readSentence(text, span, Math.min(span.end, clause?.end ?? span.start + marker.length));
    sentence.opens = clause?.number;
    if (line && !isNew && !clause && !markers[0]) line.sentences.push(sentence);
    else {
      if (line) yield line;
      line = lineOf(text, sentence, markers);
    }
  }
  if (line) yield line;
}

function clauseAt({ text, figures }: Text, start: number): { number: string; end: number } | undefined {
  const match = matchAt(CLAUSE, text, start);
  const [figure] = startingIn({ start, end: start + 1 }, figures);
  // 2.5倍 opens no clause.
  if (!match || (figure && isValue(figure) && figure.kind !== 'number')) return undefined;
  const [{ length }, article, inserted, named, dotted = ''] = match;
  const number = article
    ? [article, inserted].flatMap((each) => (each ? wholeValue(each) : [])).join('-')
    : named;
  return { number: number ?? dotted, end: start + length };
}

function lineOf(text: Text, first: Sentence, markers: string[]): Line {
  const marker = markers[0]?.trim() ?? '';
  const raw = rawSpan(text, first);
  const before = /(?:^|\n)([^\n]*)$/.exec(text.raw.slice(Math.max(0, raw.start - 24), raw.start))?.[1] ?? '';
  const [part] = startingIn(first, text.parts).filter(({ kind }) => kind === 'heading');
  const depth = part && (/#+/.exec(before)?.[0].length ?? 1);
  const isBold = /^[^*]{0,8}\*\*[^*]+\*\*$/.test(before + text.raw.slice(raw.start, raw.end + 2));
  const words = textOf(first.text, { start: first.phrases[0]?.start ?? first.end, end: first.end });
  const isShort = /[\u4e00-\u9fff]/.test(words)
    ? words.length <= MAX_TITLE.characters
    : words.split(' ').length <= MAX_TITLE.words;
  const givesValue = /[:：≤≥<>=]/.test(words) && first.figures.some(isValue);
  const isEnglishSentence = words.endsWith('.') && !isBold && !marker && !first.opens;
  const isTitle =
    CAPTION.test(words) || (isShort && !SAYS_SOMETHING.test(words) && !givesValue && !isEnglishSentence);
  first.isSetOff = depth !== undefined || (isBold && isTitle);
  const indent = Math.floor((/^[ \t]*/.exec(before)?.[0].replaceAll('\t', '  ').length ?? 0) / 2);
  const items = markers.flatMap((each) => /[\da-z一二三四五六七八九十]+/i.exec(each)?.[0] ?? []);
  return {
    sentences: [first],
    style: marker
      ? `${indent} ${marker.replace(items[0] ?? '', styleOf(items[0])).normalize('NFKC')}`
      : undefined,
    items: items.map((item) => (/[a-z]/i.test(item) ? item : String(wholeValue(item)))),
    depth,
    isChapter: matchAt(CHAPTER, first.text, first.start) !== null,
    isTitle: isTitle || (depth !== undefined && !/[:：。]$/.test(words)),
  };
}

function styleOf(item = ''): string {
  if (/^(?:[ivx]{2,4}|[iv])$/.test(item)) return 'i';
  return item
    .replace(/\d+/, '1')
    .replace(/[a-z]+/, 'a')
    .replace(/[A-Z]/, 'A')
    .replace(/[^\w]+/, '一');
}
