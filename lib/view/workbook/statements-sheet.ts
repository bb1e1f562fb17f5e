import type { DisplayTable } from '../../contract/display.ts';
import type { ExportJob } from '../export-job.ts';
import { exportTextsIn } from '../export-texts.ts';
import { holds } from '../places.ts';
import { FINDINGS, findingsOf } from './findings.ts';
import { type Line, linesOf } from './lines.ts';
import { type Cell, type Sheet, widthOf } from './xlsx.ts';

/** The columns on the left, which hold the text itself. */
interface Grid {
  widths: number[];
  headerRows: number;
  rows: { cells: string[]; header?: boolean; lines?: Line[] }[];
}

const WIDTH = { min: 8, max: 44, filterButton: 4 };
/** Excel has 16,384 columns. No real table comes near this, and each row would be filled out to the widest. */
const MAX_COLUMNS = 200;

/** One row for each statement, or for each row of a draft that is a table. */
export function statementsSheet(job: ExportJob): Sheet {
  const { statementsSheet: name, columns } = exportTextsIn(job.language);
  const lines = linesOf(job.record);
  const { widths, headerRows, rows } = tableGrid(lines, job) ?? {
    widths: [7, 52],
    headerRows: 1,
    rows: [
      { cells: [columns.number, columns.statement], header: true, lines: [] },
      ...lines.map((line, i) => ({ cells: [String(i + 1), line.text], header: false, lines: [line] })),
    ],
  };
  const heading = (text: string): Cell => ({ text, look: 'header' });
  return {
    name,
    headerRows,
    widths: [...widths, ...FINDINGS.map(([, width]) => width)],
    rows: rows.map(({ cells, header, lines = [] }, i) => {
      const own = widths.map((_, column) => cells[column] ?? '');
      const ours =
        i === headerRows - 1 ? FINDINGS.map(([key]) => heading(columns[key])) : findingsOf(lines, job);
      return [...(header ? own.map(heading) : own), ...ours];
    }),
  };
}

/** A draft is a table if most of its statements stand in one. The others follow below it. */
function tableGrid(lines: Line[], { record, language }: ExportJob): Grid | undefined {
  const given = record.kind === 'draft' ? (record.display.tables ?? []).flatMap(({ rows }) => rows) : [];
  const inRow = (row: DisplayTable['rows'][number]) =>
    lines.filter(({ place }) => place && holds(row.place, [place[0], place[0] + 1]));
  const rows: Grid['rows'] = given.map((row) => ({
    ...row,
    cells: row.cells.map(({ text }) => text),
    lines: inRow(row),
  }));
  const placed = new Set(rows.flatMap((row) => row.lines ?? []));
  const count = Math.max(0, ...rows.map(({ cells }) => cells.length));
  if (count === 0 || count > MAX_COLUMNS || placed.size < lines.length / 2) return undefined;

  const widths = Array.from({ length: count }, (_, column) =>
    Math.min(
      WIDTH.max,
      Math.max(WIDTH.min, ...rows.map(({ cells }) => widthOf(cells[column] ?? '') + WIDTH.filterButton)),
    ),
  );
  const widest = widths.indexOf(Math.max(...widths));
  const others = lines
    .filter((line) => !placed.has(line))
    .map((line) => ({
      cells: widths.map((_, column) => (column === widest ? line.text : '')),
      lines: [line],
    }));
  // Our headings take the last header row, so none that holds a statement may be one.
  const headerRows = rows.findIndex(({ header, lines = [] }) => !header || lines.length > 0);
  const named = {
    cells: widths.map((_, column) => exportTextsIn(language).column(column + 1)),
    header: true,
  };
  return {
    widths,
    headerRows: Math.max(1, headerRows),
    rows: [...(headerRows > 0 ? [] : [named]), ...rows, ...others],
  };
}
