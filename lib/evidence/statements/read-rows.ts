import type { Part, Span } from '../plain/plain.ts';
import { isName } from './kinds.ts';
import { type Phrase, type Reading, readSentence, type Sentence } from './sentence.ts';
import { startingIn, textOf } from './spans.ts';
import { MARKED, MAX_SENTENCE_CHARS, splitSentences } from './split.ts';

type Cell = Extract<Part, { kind: 'cell' }>;

interface Column {
  headings: Phrase[];
  /** Its latest cell, and the row at which that ends. */
  cell?: Phrase;
  untilRow: number;
}

const MAX_COLUMNS = 40;
const MAX_HEADER_ROWS = 3;

/** A table's rows, each cell with the headings of its column. */
export function* readRows(reading: Reading, table: Span, caption?: Sentence): Generator<Sentence> {
  const columns = Array.from({ length: MAX_COLUMNS }, (): Column => ({ headings: [], untilRow: 0 }));
  let [number, end, inHeader] = [0, table.start, true];
  for (const row of startingIn(table, reading.parts)) {
    if (row.kind !== 'row' || row.start < end || row.start === row.end) continue;
    end = row.end;
    // A table that only lays out a page holds paragraphs.
    if (row.end - row.start > MAX_SENTENCE_CHARS) {
      for (const span of splitSentences(reading.text, row)) yield readSentence(reading, span);
      continue;
    }
    const cells = startingIn(row, reading.parts).filter((part) => part.kind === 'cell');
    const sentence = readSentence(reading, row, cells.slice(0, MAX_COLUMNS));
    inHeader &&= number < MAX_HEADER_ROWS && isHeader(sentence, cells, number, columns);
    const spanning = columns.flatMap(({ cell, untilRow }) => (cell && untilRow > number ? cell : []));
    sentence.row = { table, isHeader: inHeader, spanning: [...new Set(spanning)] };
    sentence.leadIn = caption;
    place(sentence, cells, number++, columns);
    yield sentence;
  }
}

/** PDF parsers seldom mark a header, so it is also the first row, and any that its cells reach into, if they hold no value. */
function isHeader({ phrases, text }: Sentence, cells: Cell[], number: number, columns: Column[]): boolean {
  // A row that cites a source for a figure makes a claim, even where Markdown needs a header.
  if (phrases.some((cell) => isCitedValue(text, cell))) return false;
  if (cells.every(({ header }) => header)) return true;
  const isValue = (cell: Phrase) =>
    cell.figures.length > 0 && /^[-≤≥<> ]*[\d.,]+(?:$|[^a-e])/.test(textOf(text, cell));
  return !phrases.some(isValue) && (number === 0 || columns.some(({ untilRow }) => untilRow > number));
}

/** A column's heading may cite a source too, but it is seldom a value: 2023年7月1日起[1], 国六b[2]. */
function isCitedValue(text: string, { figures, end }: Phrase): boolean {
  const last = figures.at(-1);
  if (!last || last.needs.length === 0 || last.kind === 'date' || isName(last)) return false;
  return text.slice(last.end, end).includes(MARKED);
}

function place({ phrases, row }: Sentence, cells: Cell[], number: number, columns: Column[]): void {
  const free = columns.filter(({ untilRow }) => untilRow <= number);
  for (const [i, cell] of phrases.entries()) {
    const { colspan = 1, rowspan = 1 } = cells[i] ?? {};
    const own = free.splice(0, colspan);
    cell.headings = own[0]?.headings ?? [];
    for (const column of own) {
      Object.assign(column, { cell, untilRow: number + rowspan });
      if (row?.isHeader) column.headings = [...column.headings, cell];
    }
  }
}
