import { type Kind, neighbours } from './kind.ts';
import { inEnglish, valueOf, withCommas } from './numbers.ts';

const MONTHS = 'January February March April May June July August September October November December'.split(
  ' ',
);

/** Each list holds the names of one unit; the pattern finds any of them. */
function quantity(name: string, ...units: string[][]): Kind {
  const names = units.flat().sort((a, b) => b.length - a.length);
  return {
    name,
    pattern: new RegExp(
      String.raw`(?<![\w.,/-])(\d+(?:,\d{3})*(?:\.\d+)?) ?(${names.join('|')})(?![\w/])`,
      'g',
    ),
    read: ([, numeral = '', unit = '']) => ({
      value: valueOf(numeral),
      spell: (value) => {
        const synonyms = units.find((list) => list.includes(unit)) ?? [];
        const numbers = [String(value), withCommas(value), inEnglish(value), `**${value}**`];
        return numbers.flatMap((number) => synonyms.map((synonym) => `${number} ${synonym}`));
      },
    }),
  };
}

export const ENGLISH_KINDS: Kind[] = [
  {
    name: 'date',
    pattern: new RegExp(String.raw`(${MONTHS.join('|')}) (\d\d?), (\d{4})`, 'g'),
    read: ([, month = '', day = '', year = '']) => ({
      value: Number(year),
      spell: (value) => [
        `${day} ${month} ${value}`,
        `${month.slice(0, 3)}. ${day}, ${value}`,
        `${value}-${String(MONTHS.indexOf(month) + 1).padStart(2, '0')}-${day.padStart(2, '0')}`,
      ],
    }),
    mistakes: neighbours,
  },
  {
    name: 'section',
    pattern: /(?<=[a-z,] )(§ |S)((?:\d+\.)+)(\d+)\b/g,
    read: ([, sign = '', parent = '', last = '']) => ({
      value: Number(last),
      spell: (value) =>
        (sign === 'S' ? ['S', 'section S', 'section '] : ['§', 'Section ', '49 CFR ']).map(
          (word) => word + parent + value,
        ),
    }),
    mistakes: neighbours,
  },
  quantity('percentage', ['percent', '%', 'per cent']),
  quantity(
    'duration',
    ['working days', 'business days'],
    ['days', 'calendar days'],
    ['months'],
    ['years'],
    ['minutes', 'min'],
    ['seconds', 'sec'],
  ),
  quantity('speed', ['km/h', 'kilometers per hour'], ['mph', 'miles per hour']),
  quantity(
    'length or mass',
    ['kg', 'kilograms'],
    ['pounds', 'lb'],
    ['mm', 'millimeters'],
    ['km', 'kilometers'],
  ),
  quantity(
    'other measure',
    ['kPa', 'kilopascals'],
    ['psi'],
    ['ohms/volt', 'Ω/V'],
    ['volts', 'V'],
    ['liters', 'L'],
    ['degrees'],
  ),
];
