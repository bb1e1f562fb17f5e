import { anyNumber, type Figure, type Reader } from './figure.ts';
import { matchAt, sticky } from './sticky.ts';

const DOCUMENT = sticky(String.raw`[[【［〔(](\d{4}|\d\d)[\]】］〕)] ?第?(\d{1,5}) ?号`);

export const documentNumbers: Reader = { firsts: '[【［〔(', read: readDocumentNumber };

/** The year and serial number of an official document, as in 国发〔2019〕3号. */
function readDocumentNumber(text: string, at: number): Figure | undefined {
  const match = matchAt(DOCUMENT, text, at);
  if (!match) return undefined;
  const [year, serial] = [Number(match[1]), Number(match[2])];
  const fact = `document ${year} ${serial}`;
  return {
    start: at,
    end: at + match[0].length,
    kind: 'document',
    states: [fact, anyNumber(year), anyNumber(serial)],
    needs: [[fact]],
  };
}
