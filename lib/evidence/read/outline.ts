// Gives each sentence of a text all that governs it.
import { BUT, LIST_FOLLOWS } from '../vocabulary/force.ts';
import { type Line, readLines } from './lines.ts';
import { readRows } from './rows.ts';
import type { Sentence, Text } from './sentence.ts';
import { textOf } from './spans.ts';
import { MARKED } from './split.ts';

/** A line that later ones may stand under. */
interface Level extends Line {
  governors: Sentence[];
}

const OPENS_A_LIST = new RegExp(`[:：—][ ${MARKED}]*$`);
const MAX_LEVELS = 10;

/** The sentences, list items and rows of a text, in order. `given` is what a source's fields say of its place. */
export function* readOutline(
  text: Text,
  given: Pick<Sentence, 'governors' | 'clauses'>,
): Generator<Sentence> {
  const tables = text.parts.filter(({ kind, end }) => kind === 'table' && end <= text.text.length);
  let levels: Level[] = [];
  let from = 0;
  const place = (): Pick<Sentence, 'governors' | 'clauses' | 'items'> => {
    const clause = levels.findLast(({ sentences }) => sentences[0].opens)?.sentences[0].opens;
    // A field names the passage's first clause, and says nothing of the next.
    const isGiven = clause === undefined || given.clauses.some((each) => isWithin(clause, each));
    return {
      governors: [...(isGiven ? given.governors : []), ...levels.flatMap(({ governors }) => governors)],
      clauses: clause === undefined ? given.clauses : [clause],
      items: levels.flatMap(({ items }) => items),
    };
  };

  for (const table of [...tables, undefined]) {
    if (table && table.start < from) continue;
    const prose = { start: from, end: table?.start ?? text.text.length };
    for (const [line, next] of withNext(readLines(text, prose))) {
      const [first] = line.sentences;
      const hasMore = line.sentences.length > 1 || (next ? isUnder(next, line) : table !== undefined);
      const isHeading = line.isTitle && (hasMore || first.isSetOff === true);
      const level: Level = { ...line, governors: [] };
      levels = [...above(line, isHeading, levels).slice(0, MAX_LEVELS), level];
      for (const [i, sentence] of line.sentences.entries()) {
        const after = line.sentences[i + 1] ?? (next?.style ? undefined : next?.sentences[0]);
        Object.assign(sentence, place());
        if (after && BUT.test(textOf(text.text, after)))
          sentence.exception = { start: after.start, end: after.end };
        if (sentence === first && isHeading) sentence.kind = 'heading';
        else if (OPENS_A_LIST.test(textOf(text.text, sentence))) sentence.kind = 'lead-in';
        // A law's sentences stand by themselves, whatever their chapter is called.
        if (sentence.kind !== 'prose' && !line.isChapter) level.governors.push(sentence);
        yield sentence;
      }
    }
    if (!table) return;
    yield* readRows(text, table, place());
    // A caption or a lead-in ends with its table.
    if (!levels.at(-1)?.sentences[0].opens) levels.pop();
    from = table.end;
  }
}

/** Whether a clause is another one, or a part of it. */
export const isWithin = (clause: string, outer: string): boolean => `${clause}.`.startsWith(`${outer}.`);

/** Whether a line can belong to the title before it. The next item of its own list cannot. */
function isUnder(next: Line, { style, sentences: [{ opens }] }: Line): boolean {
  const clause = next.sentences[0].opens;
  if (opens && clause) return isWithin(clause, opens);
  return style === undefined || (style !== next.style && !(next.isTitle && style.endsWith('-')));
}

/** The levels that are still open at a line. */
function above(line: Line, isHeading: boolean, levels: Level[]): Level[] {
  const upTo = (ends: (level: Level, i: number) => boolean) => {
    const at = levels.findIndex(ends);
    return at < 0 ? levels : levels.slice(0, at);
  };
  const clauseOf = ({ sentences }: Line) => sentences[0].opens;
  const isOutranked = ({ depth = 0 }: Level) => depth >= (line.depth ?? Infinity);
  const clause = clauseOf(line);
  if (line.isChapter) return [];
  if (clause)
    return upTo((level) =>
      clauseOf(level)
        ? clause === clauseOf(level) || !isWithin(clause, clauseOf(level) ?? '')
        : !level.depth || isOutranked(level),
    );
  if (line.depth) return upTo((level) => isOutranked(level) || (!level.depth && !clauseOf(level)));

  const outer = levels.findLastIndex((level) => level.depth !== undefined || clauseOf(level) !== undefined);
  const isSibling = (level: Level) =>
    level.style === line.style &&
    (line.style !== undefined || (isHeading && level.governors[0]?.kind === 'heading'));
  const sibling = levels.findLastIndex(isSibling);
  if (sibling > outer) return levels.slice(0, sibling);
  if (line.style) return levels;
  // A line with no number ends the list before it, and the lead-in of that list.
  const opens = OPENS_A_LIST.test(textOf(line.sentences[0].text, line.sentences.at(-1) ?? line.sentences[0]));
  let kept = levels.length;
  let endsList = opens;
  for (let level; kept - 1 > outer && (level = levels[kept - 1]); kept--) {
    const kind = level.governors.at(-1)?.kind;
    if (kind === 'heading' || (kind === 'lead-in' && !endsList)) break;
    const leadIn = levels[kept - 2]?.governors.at(-1);
    // One that announces no list, as 计算方式为： does not, governs only the next line.
    endsList ||=
      level.style !== undefined || (leadIn !== undefined && !LIST_FOLLOWS.test(textOf(leadIn.text, leadIn)));
  }
  return levels.slice(0, kept).map((level, i) => (endsList && i === outer ? withoutLeadIn(level) : level));
}

function withoutLeadIn(level: Level): Level {
  return { ...level, governors: level.governors.filter(({ kind }) => kind !== 'lead-in') };
}

function* withNext<T>(items: Iterable<T>): Generator<[T, T | undefined]> {
  let last: T | undefined;
  for (const item of items) {
    if (last) yield [last, item];
    last = item;
  }
  if (last) yield [last, undefined];
}
