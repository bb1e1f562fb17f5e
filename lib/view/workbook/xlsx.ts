// Rows of text to an .xlsx file. Every cell is text, and no character is lost on the way.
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

/** Excel takes 32,767 characters in a cell, and 253 line breaks. */
const CELL_CHARACTERS = 32_767;
const FIRST_LINES = /^(?:[^\n]*\n){253}/;

/** What XML cannot hold or the library drops, and an underscore that would read as the start of an escape. */
const UNWRITABLE = /[^\P{Cc}\t\n]|[\p{Cs}\p{Noncharacter_Code_Point}\uFFFD]|_(?=x[\da-f]{4}_)/giu;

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
    { features: [filtersAndPageWidth(filters)] },
  ).toBuffer();
}

/** Text past a cell's limit continues in the next row. */
function rowsOf(row: Cell[], widths: number[]): CellObject[][] {
  const cells = widths.map((_, column) => {
    const cell = row[column] ?? '';
    const { text, look } = typeof cell === 'string' ? { text: cell, look: undefined } : cell;
    return { parts: partsOf(text), style: look && LOOKS[look] };
  });
  return Array.from({ length: Math.max(1, ...cells.map(({ parts }) => parts.length)) }, (_, i) =>
    cells.map(({ parts, style }) => ({ ...TEXT, ...style, value: escaped(parts[i] ?? '') })),
  );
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

/** In the format's own escape, _xHHHH_. */
function escaped(text: string): string {
  const escape = (units: string): string =>
    units.replace(/[^]/g, (unit) => `_x${unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`);
  // The library keeps its strings in a plain object, where it would find a function under "constructor".
  return text in Object.prototype ? escape(text) : text.replace(UNWRITABLE, escape);
}

/** Adds each sheet's filters, and prints it one page wide. */
function filtersAndPageWidth(filters: (string | undefined)[]): Feature<never> {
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
          transformElementAttributes: (tag, attributes) =>
            tag === 'pageSetup' ? { ...attributes, fitToHeight: 0 } : attributes,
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
