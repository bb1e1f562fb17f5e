// The check has its own reader of numerals. This one is kept apart, so that a fault in one shows against the other.

const DIGITS = '零一二三四五六七八九';
const PLACES = [
  ['亿', 1e8],
  ['万', 1e4],
  ['千', 1000],
  ['百', 100],
  ['十', 10],
] as const;

/** The value of digits or of a formally written Chinese numeral; NaN for anything else. */
export function valueOf(numeral: string): number {
  if (/^[\d,.]+万?$/.test(numeral)) {
    return Number(numeral.replace(/[,万]/g, '') + (numeral.endsWith('万') ? 'e4' : ''));
  }
  for (const [place, size] of PLACES) {
    const at = numeral.indexOf(place);
    if (at < 0) continue;
    const rest = numeral.slice(at + 1).replace(/^零/, '');
    return (at === 0 ? 1 : valueOf(numeral.slice(0, at))) * size + (rest ? valueOf(rest) : 0);
  }
  if (numeral === '两') return 2;
  return numeral.length === 1 && DIGITS.includes(numeral) ? DIGITS.indexOf(numeral) : NaN;
}

export function inChinese(value: number): string {
  const [whole, decimals] = String(value).split('.');
  const fraction = decimals ? `点${digitByDigit(decimals)}` : '';
  return wholeInChinese(Number(whole)).replace(/^一十/, '十') + fraction;
}

function wholeInChinese(value: number): string {
  const [place, size] = PLACES.find(([, least]) => value >= least) ?? [];
  if (!size) return DIGITS[value]!;
  const rest = value % size;
  const tail = rest === 0 ? '' : (rest < size / 10 ? '零' : '') + wholeInChinese(rest);
  return wholeInChinese(Math.floor(value / size)) + place + tail;
}

export const digitByDigit = (digits: string) => digits.replace(/\d/g, (digit) => DIGITS[Number(digit)]!);

export const inFullWidth = (text: string | number) =>
  String(text).replace(/[\d.%]/g, (char) => String.fromCharCode(char.charCodeAt(0) + 0xfee0));

export const withCommas = (value: number) => value.toLocaleString('en-US', { maximumFractionDigits: 6 });

const ONES =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen';
const TENS = '- - twenty thirty forty fifty sixty seventy eighty ninety';

/** Words for a whole number below 100, and digits for any other. */
export function inEnglish(value: number): string {
  if (!Number.isInteger(value) || value >= 100) return withCommas(value);
  if (value < 20) return ONES.split(' ')[value]!;
  const tens = TENS.split(' ')[Math.floor(value / 10)]!;
  return value % 10 ? `${tens}-${inEnglish(value % 10)}` : tens;
}
