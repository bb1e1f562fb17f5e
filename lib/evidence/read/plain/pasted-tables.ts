import { CsvError, parse } from 'csv-parse/sync';
import { CELL_SEPARATOR, type Part, type Plain, type Span } from './plain.ts';
import { type Changes, cut, type Edit } from './rewrite.ts';

type Row = (Span & { value: string; quoted: boolean })[];

const LINE_ENDS = ['\r\n', '\n', '\r', '\v'];
// Word puts a tab after a list's number, and before an indented line.
const ONLY_A_NUMBER =
  /^\s*(?:\S?[\d.a-z一二三四五六七八九十]{1,8}[.)）、]|\d+(?:\.\d+)+|第.{1,8}[条章节]|o|\P{L}?(?<!\d))$/u;
// Prose has commas too, so a CSV must open with a line of short names.
const COLUMN_NAME = /^(?![ \d])[^。，；.;|]{0,24}$/;

/** Cells pasted from a spreadsheet: parted by tabs, or else by commas. */
export function pastedTables({ text }: Plain): Changes {
  const tabbed = tablesIn(text, '\t', (row) => row.length > 2 || !ONLY_A_NUMBER.test(row[0]?.value ?? ''));
  const isHeader = (row: Row) => row.every(({ value }) => COLUMN_NAME.test(value));
  const tables =
    tabbed.length > 0 ? tabbed : tablesIn(text, ',', isHeader).filter(({ length }) => length > 1);

  const edits: Edit[] = [];
  const parts: Part[] = [];
  const spanOf = (cells: Row) => ({ start: cells[0]?.start ?? 0, end: cells.at(-1)?.end ?? 0 });
  for (const table of tables) {
    parts.push({ kind: 'table', pasted: true, ...spanOf(table.flat()) });
    for (const row of table) {
      parts.push({ kind: 'row', ...spanOf(row) });
      row.forEach(({ start, end, quoted }, i) => {
        parts.push({ kind: 'cell', start, end, header: false, colspan: 1, rowspan: 1 });
        if (i > 0) edits.push({ start: start - 1, end: start, text: CELL_SEPARATOR });
        if (!quoted) return;
        const doubled = Array.from(
          text.slice(start + 1, end - 1).matchAll(/""/g),
          ({ index }) => start + 1 + index,
        );
        edits.push(...[start, ...doubled, end - 1].map((at) => cut(at, at + 1)));
      });
    }
  }
  return { edits, parts };
}

function tablesIn(text: string, delimiter: string, opens: (row: Row) => boolean): Row[][] {
  const tables: Row[][] = [];
  let table: Row[] | undefined;
  for (const row of text.includes(delimiter) ? rowsOf(text, delimiter) : []) {
    if (row.length < 2) table = undefined;
    else if (table) table.push(row);
    else if (opens(row) && row.filter(({ value }) => value.trim()).length > 1) tables.push((table = [row]));
  }
  return tables;
}

function rowsOf(text: string, delimiter: string): Row[] {
  let at = 0;
  return valuesOf(text, delimiter).map((values) =>
    values.map((value) => {
      const inQuotes = `"${value.replaceAll('"', '""')}"`;
      const quoted = text.startsWith(inQuotes, at);
      const [start, end] = [at, at + (quoted ? inQuotes : value).length];
      at = end + (text.startsWith('\r\n', end) ? 2 : 1);
      return { start, end, value, quoted };
    }),
  );
}

function valuesOf(text: string, delimiter: string): string[][] {
  const options = { delimiter, record_delimiter: LINE_ENDS, relax_quotes: true, relax_column_count: true };
  try {
    return parse(text, options);
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    // A quotation that is never closed is no cell's.
    return parse(text, { ...options, quote: false });
  }
}
