import { anyNumber, type Figure, type Reader } from './figure.ts';
import { GAP, matchAt, sticky } from './sticky.ts';

const BODIES = 'GB|QC|JT|GA|HJ|JB|YD|SJ|NB|JJF|JJG|DB\\d\\d|ISO|IEC|SAE|ASTM|EN|UL|DIN|JIS|GTR';

const NUMBERED = sticky(
  String.raw`(${BODIES}|T/[A-Z]{2,8})(?:[ /-]{0,3}(T|Z|TS|TR|PAS|SAE|IEC)(?![A-Z]))?[ -]{0,5}([A-Z]?\d{1,6}(?:\.\d{1,3}|-\d\d?(?!\d))?)(?!\d)` +
    String.raw`(?:${GAP}(?:--?|[:：])${GAP}((?:19|20)\d\d)(?!\d))?`,
);
const LOWER_CASE_GB = sticky(String.raw`gb[ /-]{0,3}[tz]?[ -]{0,2}\d{3}`, 'i');
const FMVSS = sticky(
  String.raw`(?:(?:FMVSS|Federal Motor Vehicle Safety Standard(?: \(FMVSS\))?)[ -]{0,5}(?:No\.?|#|第)?|Standard No\.?)${GAP}(?:571\.)?(\d{3}[a-z]?)\b`,
  'i',
);
const UN = sticky(
  String.raw`(?:(?:UN[ /-]?ECE|UN|ECE)[ -]{0,5}(?:R|Reg(?:ulation|\.)?(?: No\.?)?)[ .-]{0,2}|Regulation No\.? ?|R(?=\d{2,3}\b))(\d{1,3})(?![\d/])`,
);

const EU = sticky(String.raw`E[UC]\)? (?:No\.? )?(\d{2,4})/(\d{2,4})(?!\d)`);

export const standards: Reader = {
  firsts: '',
  words: String.raw`(?:${BODIES})[ /TZ\d-]|T/|FMVSS|Federal Motor|Standard No|UN|ECE|E[UC]\b|Regulation No|R\d`,
  read: readStandard,
};

/** A standard's number, with its year if it has one: GB/T 18384-2020, ISO 26262-3:2018, UN R155, FMVSS 138. */
function readStandard(text: string, at: number): Figure | undefined {
  const fmvss = matchAt(FMVSS, text, at);
  if (fmvss) {
    const figure = standard(at, at + fmvss[0].length, 'FMVSS', fmvss[1] ?? '');
    figure.states.push(`clause 571.${fmvss[1]}`, 'clause 571');
    return figure;
  }
  const eu = matchAt(EU, text, at);
  if (eu) {
    const [fact, numbers] = [
      `standard EU ${eu[1]}/${eu[2]}`,
      eu.slice(1).map((each) => anyNumber(Number(each))),
    ];
    return {
      start: at - Number(text[at - 1] === '(' && eu[0].includes(')')),
      end: at + eu[0].length,
      kind: 'standard',
      states: [fact, fact, ...numbers],
      needs: [[fact], numbers],
    };
  }
  const un = matchAt(UN, text, at);
  if (un) return standard(at, at + un[0].length, 'UN', String(Number(un[1])));

  // File names, which often stand in for titles, come in any case.
  const match = matchAt(LOWER_CASE_GB, text, at)
    ? matchAt(NUMBERED, text.slice(at, at + 48).toUpperCase(), 0)
    : matchAt(NUMBERED, text, at);
  if (!match) return undefined;
  const [{ length }, body = '', series, number = '', year] = match;
  return standard(at, at + length, series ? `${body}/${series}` : body, number, year);
}

function standard(start: number, end: number, body: string, number: string, year?: string): Figure {
  const undated = `standard ${body} ${number}`;
  const fact = year ? `${undated} of ${year}` : undated;
  const family = number.split(/[.-]/)[0] ?? number;
  const states = [
    fact,
    undated,
    `standard ${body} ${family}`,
    anyNumber(Number(number)),
    anyNumber(Number(family)),
  ];
  if (year) states.push(anyNumber(Number(year)));
  return { start, end, kind: 'standard', states, needs: [[fact]] };
}
