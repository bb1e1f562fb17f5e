import { isValue } from './figures/figure.ts';
import type { Part, Span } from './plain/plain.ts';
import { type Phrase, readSentence, type Sentence, type Text } from './sentence.ts';
import { startingIn, textOf } from './spans.ts';
import { MARKED, MAX_SENTENCE_CHARS, splitSentences } from './split.ts';

type Cell = Extract<Part, { kind: 'cell' }>;

interface Column {
  headers: Phrase[];
  /** Its latest cell, and the row at which that ends. */
  cell?: Phrase;
  untilRow: number;
}

const MAX_COLUMNS = 40;
const MAX_HEADER_ROWS = 3;

const isEmpty = ({ start, end }: Span) => start === end;

/** A table's rows, each cell with the headers of its column. */
export function* readRows(
  text: Text,
  table: Span,
  place: Pick<Sentence, 'governors' | 'clauses' | 'items'>,
): Generator<Sentence> {
  const columns = Array.from({ length: MAX_COLUMNS }, (): Column => ({ headers: [], untilRow: 0 }));
  let [number, end, inHeader] = [0, table.start, true];
  let group: Sentence[] = [];
  for (const row of startingIn(table, text.parts)) {
    if (row.kind !== 'row' || row.start < end || isEmpty(row)) continue;
    end = row.end;
    const cells = startingIn(row, text.parts).filter((part) => part.kind === 'cell');
    // A table that only lays out a page holds paragraphs.
    if (row.end - row.start > MAX_SENTENCE_CHARS || cells.length > MAX_COLUMNS) {
      for (const span of splitSentences(text.text, row))
        yield { ...readSentence(text, span, span.start), ...place };
      continue;
    }
    const sentence = { ...readSentence(text, row, cells), ...place };
    const isGroup = number > 0 && isGroupRow(sentence, cells, columns.filter(({ cell }) => cell).length);
    inHeader &&= !isGroup && number < MAX_HEADER_ROWS && isHeader(sentence, cells, number, columns);
    sentence.kind = isGroup ? 'heading' : inHeader ? 'header' : 'row';
    if (isGroup) group = [sentence];
    else {
      sentence.governors = [...place.governors, ...group];
      fill(columns, sentence, cells, number);
    }
    number++;
    yield sentence;
  }
}

/** One cell that names the rows below it. */
function isGroupRow({ phrases: [first, ...others], text }: Sentence, [cell]: Cell[], width: number): boolean {
  if (!first || isEmpty(first) || width < 2 || !others.every(isEmpty) || textOf(text, first).includes(MARKED))
    return false;
  return others.length > 0 || (cell?.colspan ?? 1) >= width || !first.figures.some(isValue);
}

/** PDF parsers seldom mark a header, so it is also the first row, and any that lies beside its cells, if they hold no value. */
function isHeader({ phrases, text }: Sentence, cells: Cell[], number: number, columns: Column[]): boolean {
  // A row that cites a source for a figure makes a claim, even where Markdown needs a header.
  if (phrases.some((cell) => isCitedValue(text, cell))) return false;
  if (cells.every(({ header }) => header)) return true;
  const holdsValue = (cell: Phrase) =>
    cell.figures.length > 0 && /^[-≤≥<> ]*[\d.,]+(?:$|[^a-e])/.test(textOf(text, cell));
  // Pasted rows may come without their header.
  const isSentence = (cell: Phrase) => /[，。；\ufffc]/.test(textOf(text, cell));
  if (phrases.some((cell) => holdsValue(cell) || isSentence(cell))) return false;
  return (
    number === 0 || phrases.slice(0, 1).every(isEmpty) || columns.some(({ untilRow }) => untilRow > number)
  );
}

/** A column's header may cite a source too, but it is seldom a value: 2023年7月1日起[1], 国六b[2]. */
function isCitedValue(text: string, { figures, end }: Phrase): boolean {
  const last = figures.at(-1);
  return (
    last !== undefined && isValue(last) && last.kind !== 'date' && text.slice(last.end, end).includes(MARKED)
  );
}

/** Markdown has no merged cells, so an empty one stands for the header to its left, or for the label above it. */
function fill(columns: Column[], { phrases, kind }: Sentence, cells: Cell[], number: number): void {
  const free = columns.filter(({ untilRow }) => untilRow <= number);
  const beside = columns.flatMap(({ cell, untilRow }) => (cell && untilRow > number ? cell : []));
  const firstFilled = phrases.findIndex((cell) => !isEmpty(cell));
  for (const [i, cell] of phrases.entries()) {
    const { colspan = 1, rowspan = 1 } = cells[i] ?? {};
    const own = free.splice(0, colspan);
    const above = own[0]?.cell;
    if (kind === 'row' && i < firstFilled && above && !own[0]?.headers.includes(above)) {
      beside.push(above);
      continue;
    }
    cell.headers = [...new Set([...own.flatMap(({ headers }) => headers), ...beside])];
    const header = phrases
      .slice(0, i + 1)
      .findLast((each) => (each === cell ? !isEmpty(each) : number === 0 && !isEmpty(each)));
    for (const column of own) Object.assign(column, { cell, untilRow: number + rowspan });
    // A first row that is too short heads all the columns to its right.
    const headed = number === 0 && i === phrases.length - 1 ? [...own, ...free] : own;
    if (kind === 'header' && header)
      for (const column of headed) column.headers = [...column.headers, header];
  }
}
