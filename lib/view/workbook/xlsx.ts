// Rows of text to an .xlsx file. Every cell is text, and no character is lost on the way.
import type { Blob } from 'node:buffer';
import type { Stream } from 'node:stream';
import writeExcelFile, { type CellObject, type Feature } from 'write-excel-file/node';
import {
  getCellAddress,
  getOrderOfSiblings,
  getSelfClosingTagMarkup,
  insertElementMarkupAccordingToOrderOfSiblings,
} from 'write-excel-file/utility';

export type Cell = string | { text: string; look: keyof typeof LOOKS };

export interface Sheet {
  name: string;
  /** Of each column, in digits. */
  widths: number[];
  rows: Cell[][];
  /** So many rows are frozen, and the last of them has the filters. */
  headerRows?: number;
}

const LOOKS = {
  header: { fontWeight: 'bold', backgroundColor: '#E8EAED' },
  conflict: { fontWeight: 'bold', backgroundColor: '#FCE4E1', textColor: '#A3201A' },
} as const;

// The format keeps a cell text after someone edits it, too.
const TEXT = {
  type: String,
  format: '@',
  wrap: true,
  alignVertical: 'top',
  borderStyle: 'thin',
  borderColor: '#C9CDD2',
} as const;

/** A line's height, and the most that Excel allows a row. */
const POINTS = { line: 16, row: 409 };

/** Excel takes 32,767 characters in a cell, and 253 line breaks. */
const CELL_CHARACTERS = 32_767;
const FIRST_LINES = /^(?:[^\n]*\n){253}/;

/** What XML cannot hold or the library drops, and an underscore that would read as the start of an escape. */
const UNWRITABLE = /[^\P{Cc}\t\n]|[\p{Cs}\p{Noncharacter_Code_Point}]|_(?=x[\da-f]{4}_)/giu;

export function toXlsx(given: Sheet[]): Promise<Uint8Array> {
  const sheets = given.map((sheet) => ({
    ...sheet,
    data: sheet.rows.flatMap((row) => rowsOf(row, sheet.widths)),
  }));
  const filters = sheets.map(({ headerRows, data, widths }) =>
    headerRows
      ? `${getCellAddress(headerRows - 1, 0)}:${getCellAddress(data.length - 1, widths.length - 1)}`
      : undefined,
  );
  return writeExcelFile(
    sheets.map(({ name, data, widths, headerRows }) => ({
      sheet: name,
      data,
      columns: widths.map((width) => ({ width })),
      stickyRowsCount: headerRows,
      orientation: 'landscape' as const,
    })),
    { fontFamily: 'Calibri', fontSize: 11, features: [filtersAndPageWidth(filters)] },
  ).toBuffer();
}

/** Text past a cell's limit continues in the next row. */
function rowsOf(row: Cell[], widths: number[]): CellObject[][] {
  const cells = widths.map((width, column) => {
    const cell = row[column] ?? '';
    const { text, look } = typeof cell === 'string' ? { text: cell, look: undefined } : cell;
    return { parts: partsOf(text), style: look && LOOKS[look], width };
  });
  return Array.from({ length: Math.max(1, ...cells.map(({ parts }) => parts.length)) }, (_, i) =>
    cells.map(({ parts: { [i]: text = '' }, style, width }) => ({
      ...TEXT,
      ...style,
      value: escaped(text),
      height: heightOf(text, width),
    })),
  );
}

/** In digits. A Han character is as wide as two. */
export function widthOf(text: string): number {
  return text.replace(/[^\0-\u024f]/g, '00').length;
}

/** Not every spreadsheet fits a row to its wrapped text on opening. */
function heightOf(text: string, width: number): number {
  const lines = text
    .split('\n')
    .reduce((sum, line) => sum + Math.max(1, Math.ceil((widthOf(line) * 1.1) / (width - 1))), 0);
  return Math.min(POINTS.row, lines * POINTS.line + 4);
}

function partsOf(text: string): string[] {
  const parts: string[] = [];
  // U+000B is Word's line break.
  let rest = text.replace(/\r\n?|[\v\f]/g, '\n');
  while (rest !== '') {
    const fits = rest.slice(
      0,
      CELL_CHARACTERS - Number((rest.codePointAt(CELL_CHARACTERS - 1) ?? 0) > 0xffff),
    );
    const part = FIRST_LINES.exec(fits)?.[0] ?? fits;
    parts.push(part);
    rest = rest.slice(part.length);
  }
  return parts;
}

/** Around the library's gaps: it drops what XML cannot hold, and U+FFFD, which would turn 1\uFFFD5 into 15. */
function escaped(text: string): string {
  // It keeps its strings in a plain object, where it would find a function under "constructor".
  if (text in Object.prototype) return `${text} `;
  const hex = (unit: string): string => unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
  return text
    .replaceAll('\uFFFD', '□')
    .replace(UNWRITABLE, (units) => units.replace(/[^]/g, (unit) => `_x${hex(unit)}_`));
}

/** Adds each sheet's filters, and prints it one page wide. */
function filtersAndPageWidth(filters: (string | undefined)[]): Feature<Stream | Buffer | Blob> {
  const file = 'xl/worksheets/sheet{id}.xml';
  const insert = (xml: string, element: string): string =>
    insertElementMarkupAccordingToOrderOfSiblings(
      xml,
      element,
      getOrderOfSiblings(file, 'worksheet') ?? [],
      'worksheet',
    );
  return {
    files: {
      transform: {
        [file]: {
          // Without customHeight, a row still grows when a reviewer writes in it.
          transformElementAttributes: (tag, attributes) => ({
            ...attributes,
            ...(tag === 'row' && { customHeight: 0 }),
            ...(tag === 'pageSetup' && { fitToHeight: 0 }),
          }),
          transform(xml, _, { sheetIndex }) {
            const ref = filters[sheetIndex];
            const fitted = insert(xml, '<sheetPr><pageSetUpPr fitToPage="1"/></sheetPr>');
            return ref ? insert(fitted, getSelfClosingTagMarkup('autoFilter', { ref })) : fitted;
          },
        },
      },
    },
  };
}
