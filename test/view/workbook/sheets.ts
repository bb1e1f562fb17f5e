import { strFromU8, unzipSync } from 'fflate';
import { DomUtils, parseDocument } from 'htmlparser2';

const { getElementsByTagName: all, textContent } = DomUtils;

/** An .xlsx file's sheets, with their cells as a spreadsheet reads them. */
export function sheetsOf(bytes: Uint8Array) {
  const files = unzipSync(bytes);
  const xml = (path) => parseDocument(strFromU8(files[`xl/${path}.xml`]), { xmlMode: true });
  const strings = all('si', xml('sharedStrings')).map((string) =>
    textContent(string).replace(/_x([\dA-F]{4})_/gi, (_, code) => String.fromCharCode(parseInt(code, 16))),
  );
  return all('sheet', xml('workbook')).map(({ attribs: { name } }, i) => {
    const sheet = xml(`worksheets/sheet${i + 1}`);
    const textOf = (cell) =>
      cell.attribs.t === 's' ? strings[Number(textContent(cell))] : textContent(cell) && null;
    return {
      name,
      /** A cell that is neither text nor empty is null. */
      rows: all('row', sheet).map((row) => all('c', row).map(textOf)) as any[][],
      attributesOf: (tag) => all(tag, sheet)[0]?.attribs,
    };
  });
}
