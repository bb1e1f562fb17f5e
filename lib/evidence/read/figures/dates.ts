import { wholeValue } from './chinese-numerals.ts';
import { anyNumber, type Fact, type Figure, DIGIT_CHARS, type Reader } from './figure.ts';
import { either, measure } from './measures.ts';
import { GAP, matchAt, sticky, WRAP } from './sticky.ts';
import { readUnitAfter } from './units.ts';

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const MONTH_NAME =
  '(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?)';

const YEAR = String.raw`((?:1[89]|2[01])\d\d)(?!\d)`;
const DAY = String.raw`([0-3]?\d)(?:st|nd|rd|th)?(?![\da-z%]|[.,:]\d{1,3}\b)`;
const SMALL = String.raw`(\d\d?|[一二三四五六七八九十]{1,3})`;
const NAME = String.raw`(${MONTH_NAME})\b\.?`;

/** Each spelling, with the groups that hold its year, month and day. */
const FORMS: [RegExp, number, number, number][] = [
  [
    sticky(
      String.raw`(?:(\d{4}|[一二][〇零一二三四五六七八九]{3})${GAP}年${WRAP})?${SMALL}${GAP}月(?:${WRAP}${SMALL}${GAP}[日号])?`,
    ),
    1,
    2,
    3,
  ],
  [sticky(String.raw`${YEAR}([-/.])(\d\d?)\2(\d\d?)(?!\d)`), 1, 3, 4],
  [sticky(String.raw`${YEAR}-(0[1-9])(?![\d-])`), 1, 2, 3],
  [sticky(String.raw`${NAME}${WRAP}${DAY}(?:,?${WRAP}${YEAR})?`, 'i'), 3, 1, 2],
  [sticky(String.raw`${NAME},? (?:of )?${YEAR}`, 'i'), 2, 1, 3],
  [sticky(String.raw`${DAY}[ -](?:of )?(?!may [a-z])${NAME}(?:,?[ -]${YEAR})?`, 'i'), 3, 2, 1],
];
const YEAR_LAST = sticky(String.raw`(\d\d?)([-/.])(\d\d?)\2${YEAR}`);

export const dates: Reader = {
  firsts: `${DIGIT_CHARS}一二三四五六七八九十`,
  words: String.raw`${MONTH_NAME}\b`,
  read: readDate,
};

function readDate(text: string, at: number): Figure | undefined {
  for (const [pattern, year, month, day] of FORMS) {
    const match = matchAt(pattern, text, at);
    const figure = match && date(at, at + match[0].length, match[year], match[month] ?? '', match[day]);
    // "In May 10 days were lost" names no day.
    if (figure && !(/^\D+\d\d?$/.test(match[0]) && readUnitAfter(text, figure.end))) return figure;
  }
  const match = matchAt(YEAR_LAST, text, at);
  if (!match) return undefined;
  const [{ length }, first = '', , second = '', year] = match;
  const american = date(at, at + length, year, first, second);
  const european = date(at, at + length, year, second, first);
  return american && european ? either(american, european) : (american ?? european);
}

function date(start: number, end: number, y: string | undefined, m: string, d?: string): Figure | undefined {
  const year = y === undefined ? undefined : wholeValue(y);
  const month = MONTHS.indexOf(m.slice(0, 3).toLowerCase()) + 1 || wholeValue(m);
  const day = d === undefined ? undefined : wholeValue(d);
  if (!(month >= 1 && month <= 12) || (day !== undefined && !(day >= 1 && day <= 31))) return undefined;

  const fact = dateFact(year, month, day);
  const figure = { start, end, kind: 'date', states: [fact, dateFact(undefined, month)], needs: [[fact]] };
  if (day !== undefined) figure.states.push(dateFact(undefined, month, day), anyNumber(day));
  if (year === undefined) {
    figure.states.push(`${dateFact(undefined, month, day)} without year`);
    // Tables write 6月 for six months.
    if (day === undefined) either(figure, measure(start, end, month, { dimension: 'month', factor: 1 }));
  } else {
    figure.states.push(dateFact(year, month), anyNumber(year));
    // A text often names the year once, and days of it thereafter.
    figure.needs.push([`${dateFact(undefined, month, day)} without year`, anyNumber(year)]);
  }
  return figure;
}

function dateFact(year: number | undefined, month: number, day?: number): Fact {
  return `date ${year ?? ''}-${month}-${day ?? ''}`;
}
