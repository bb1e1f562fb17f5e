import type { Span } from '../plain/plain.ts';
import { readRows } from './read-rows.ts';
import { type Reading, readSentence, type Sentence } from './sentence.ts';
import { textOf } from './spans.ts';
import { LIST_MARKER, splitSentences } from './split.ts';

const MARKER = new RegExp(`^(?:${LIST_MARKER})`);
const OPENS_A_LIST = /[:：—][ \ufffc]{0,20}$/;

/** The sentences, list items and rows of a text, in order. */
export function* readSentences(reading: Reading): Generator<Sentence> {
  let from = 0;
  for (const table of reading.parts) {
    if (table.kind !== 'table' || table.start < from || table.end > reading.text.length) continue;
    let caption: Sentence | undefined;
    for (caption of readProse(reading, { start: from, end: table.start })) yield caption;
    yield* readRows(reading, table, caption);
    from = table.end;
  }
  yield* readProse(reading, { start: from, end: reading.text.length });
}

export const opensAList = (sentence: Sentence): boolean => OPENS_A_LIST.test(textOf(sentence.text, sentence));

interface List {
  leadIn: Sentence;
  /** How its items are numbered. Unknown until the first. */
  style?: string;
}

const MAX_DEPTH = 6;

function* readProse(reading: Reading, within: Span): Generator<Sentence> {
  let lists: List[] = [];
  let end = -1;
  for (const span of splitSentences(reading.text, within)) {
    const sentence = readSentence(reading, span);
    if (end < 0 || reading.text.slice(end, span.start).includes('\n')) lists = listsAt(sentence, lists);
    sentence.leadIn = lists.at(-1)?.leadIn;
    sentence.leadIn?.items.push(sentence);
    if (opensAList(sentence)) lists = [...lists.slice(0, MAX_DEPTH), { leadIn: sentence }];
    end = span.end;
    yield sentence;
  }
}

/** The lists, outermost first, that are still open at the start of a line. */
function listsAt(line: Sentence, open: List[]): List[] {
  const marker = MARKER.exec(textOf(line.text, line))?.[0];
  const innermost = open.at(-1);
  if (marker === undefined || !innermost) return [];
  const style = marker
    .replace(/\d+/, '1')
    .replace(/[a-z]+/, 'a')
    .replace(/[一二三四五六七八九十]+/, '一');
  innermost.style ??= style;
  const depth = open.findLastIndex((list) => list.style === style);
  return depth < 0 ? open : open.slice(0, depth + 1);
}
