const SMALL =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
    ' ',
  );
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const ORDINALS = 'first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth'.split(
  ' ',
);

const VALUES = new Map([
  ...SMALL.map((word, i) => [word, i] as const),
  ...TENS.map((word, i) => [word, 20 + 10 * i] as const),
]);

export const SCALE_WORDS = new Map(
  Object.entries({ dozen: 12, hundred: 100, thousand: 1e3, million: 1e6, billion: 1e9, trillion: 1e12 }),
);

const A = String.raw`a(?= (?:hundred|thousand|million|billion)\b)`;

export const NUMBER_WORD = `(?:${[...VALUES.keys()].join('|')}|${A})`;
export const ORDINAL_WORD = `(?:${ORDINALS.join('|')})`;

const DIGIT_WORD = `(?:${SMALL.slice(1, 10).join('|')})`;
const BELOW_100 = String.raw`(?:(?:${TENS.join('|')})(?:(?: |-\s?)${DIGIT_WORD}\b)?|${SMALL.join('|')}|${A})\b`;
const BELOW_1000 = `${BELOW_100}(?:[ -]hundred(?: (?:and )?${BELOW_100})?)?`;

/** A number below a million in words. Greater scales follow it as they follow digits. */
export const ENGLISH_NUMERAL = `${BELOW_1000}(?: thousand (?:and )?${BELOW_1000})?`;

export function englishValue(numeral: string): number {
  let thousands = 0;
  let rest = 0;
  for (const word of numeral.toLowerCase().split(/[\s-]+/)) {
    if (word === 'thousand') [thousands, rest] = [rest, 0];
    else if (word === 'hundred') rest *= 100;
    else rest += word === 'a' ? 1 : (VALUES.get(word) ?? 0);
  }
  return thousands * 1000 + rest;
}

export function ordinalValue(word: string): number {
  return ORDINALS.indexOf(word.toLowerCase()) + 1;
}
