import { type Line, linesOf } from './lines.ts';
import { CELL_SEPARATOR, type Part, type Plain } from './plain.ts';
import type { Changes, Edit } from './rewrite.ts';

const CELL = /^[^。；;|]{1,40}(?<![:：])$/;
const VALUE = /^(?:[≤≥<>＜＞=±-]{0,2} ?\d[\d.,×~±⁰¹²³⁴-⁹ -]*[a-zA-Z%℃°Ω/²³]{0,7}|[—–/-]{1,2})$/;
// A heading's unit often has a line of its own.
const UNIT = /^[(（/].*[)）]$|^(?:[a-zμ%℃°Ω]{1,3}|k?N|[kM]?Pa|k?W|dB|V)(?:[/·][a-zA-Z]{1,3})?[2²³]?$/;
const MAX_LABEL_LINES = 2;

/** The lines of a row that name it, and those that hold its values. */
type Row = { labels: Line[]; values: Line[] };

/** Tables that a parser gave as one cell to a line. They are known by rows that each end in as many numbers. */
export function flatTables({ text }: Plain): Changes {
  const changes = { edits: [] as Edit[], parts: [] as Part[] };
  let rows: Row[] = [];
  for (const line of [...linesOf(text), { start: 0, end: 0, text: '。' }]) {
    const words = line.text.trim();
    if (words === '') continue;
    const last = rows.at(-1);
    if (!CELL.test(words)) {
      for (const table of tablesIn(rows)) addTable(table, changes);
      rows = [];
    } else if (VALUE.test(words)) last?.values.push(line);
    else if (last?.values.length === 0) last.labels.push(line);
    else rows.push({ labels: [line], values: [] });
  }
  return changes;
}

function tablesIn(rows: Row[]): Row[][] {
  const tables: Row[][] = [];
  for (const row of rows) {
    const table = tables.at(-1);
    if (table?.[0]?.values.length === row.values.length && row.labels.length <= MAX_LABEL_LINES)
      table.push(row);
    else tables.push([row]);
  }
  return tables.filter(({ length }) => length > 1);
}

function addTable([first, ...rest]: Row[], { edits, parts }: Required<Changes>): void {
  if (!first) return;
  const labels = Math.min(...rest.map((row) => row.labels.length), first.labels.length);
  const width = labels + first.values.length;
  const above = first.labels.slice(0, -labels);
  const starts = above.filter(({ text }) => !UNIT.test(text.trim())).slice(-width);
  if (starts.length < width) return;
  const header = starts.map(({ start }, i) => {
    const end = (starts[i + 1] ?? first.labels.at(-labels))?.start ?? start;
    return above.filter((line) => start <= line.start && line.start < end);
  });
  const body = [{ ...first, labels: first.labels.slice(-labels) }, ...rest].map((row) => [
    row.labels.slice(0, row.labels.length - labels + 1),
    ...[...row.labels.slice(row.labels.length - labels + 1), ...row.values].map((line) => [line]),
  ]);
  const spanOf = (lines: Line[]) => ({ start: lines[0]?.start ?? 0, end: lines.at(-1)?.end ?? 0 });
  parts.push({ kind: 'table', ...spanOf([header, ...body].flat(2)) });
  for (const row of [header, ...body]) {
    parts.push({ kind: 'row', ...spanOf(row.flat()) });
    row.map(spanOf).forEach((cell, i, cells) => {
      parts.push({ kind: 'cell', ...cell, header: row === header, colspan: 1, rowspan: 1 });
      const next = cells[i + 1];
      if (next) edits.push({ start: cell.end, end: next.start, text: CELL_SEPARATOR });
    });
  }
}
