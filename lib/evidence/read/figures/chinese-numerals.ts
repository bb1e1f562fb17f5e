const DIGITS = new Map(
  ['零〇', '一壹', '二两贰', '三叁', '四肆', '五伍', '六陆', '七柒', '八捌', '九玖'].flatMap((forms, value) =>
    forms.split('').map((form) => [form, value] as const),
  ),
);
const PLACES = new Map(Object.entries({ 十: 10, 拾: 10, 百: 100, 佰: 100, 千: 1000, 仟: 1000 }));
const GROUPS = new Map(Object.entries({ 万: 1e4, 亿: 1e8 }));

export const CHINESE_DIGITS = [...DIGITS.keys()].join('');
export const CHINESE_NUMERALS = CHINESE_DIGITS + [...PLACES.keys(), ...GROUPS.keys()].join('');

/** The value of 一百二十, 一万五 or 二〇二三. Undefined for numerals that make no one number, such as 两三 or 十四五. */
export function chineseValue(numeral: string): number | undefined {
  let total = 0;
  let group = 0;
  let digit: number | undefined;
  let place = Infinity;
  // A last digit stands one place below its neighbour (一百五 is 150), unless 零 parts them.
  let implied = 1;
  for (const char of numeral) {
    const asDigit = DIGITS.get(char);
    const asPlace = PLACES.get(char);
    if (asDigit !== undefined) {
      if (digit !== undefined) return numeral.length >= 3 ? digitByDigit(numeral) : undefined;
      if (asDigit === 0) implied = 1;
      else digit = asDigit;
    } else if (asPlace !== undefined) {
      if (asPlace >= place) return undefined;
      group += (digit ?? 1) * asPlace;
      [digit, place, implied] = [undefined, asPlace, asPlace / 10];
    } else {
      const size = GROUPS.get(char);
      if (size === undefined) return undefined;
      group += digit ?? 0;
      total = total < size ? (total + group) * size : total + group * size;
      [group, digit, place, implied] = [0, undefined, Infinity, size / 10];
    }
  }
  return total + group + (digit ?? 0) * implied;
}

/** The value of numerals that are read out one by one, as in a year or after a decimal point. */
export function digitByDigit(numeral: string): number | undefined {
  let value = 0;
  for (const char of numeral) value = value * 10 + (DIGITS.get(char) ?? NaN);
  return Number.isNaN(value) ? undefined : value;
}

/** A pattern for a small whole number in either script, and below, its value. */
export const WHOLE = String.raw`(?:\d{1,5}|[零〇一二三四五六七八九十百千]{1,8})`;

export function wholeValue(numeral: string): number {
  return /^\d/.test(numeral) ? Number(numeral) : (chineseValue(numeral) ?? NaN);
}
