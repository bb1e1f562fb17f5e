import { type Kind, neighbours } from './kind.ts';
import { digitByDigit, inChinese, inFullWidth, valueOf, withCommas } from './numbers.ts';

const NUMERAL = String.raw`(?<![第\d.,零一二两三四五六七八九十百千万同统每之])(\d+(?:,\d{3})*(?:\.\d+)?万?|[一二两三四五六七八九十][零一二三四五六七八九十百千万]*)`;

function numerals(value: number): string[] {
  const spellings = [String(value), inChinese(value), inFullWidth(value), `**${value}**`, `${value} `];
  if (value === 2) spellings.push('两');
  if (value >= 1000) spellings.push(withCommas(value));
  if (value >= 1e4 && value % 100 === 0) spellings.push(`${value / 1e4}万`);
  return spellings;
}

/** Each list holds the names of one unit; the pattern finds any of them. */
function quantity(name: string, ...units: string[][]): Kind {
  const names = units.flat().sort((a, b) => b.length - a.length);
  return {
    name,
    pattern: new RegExp(`${NUMERAL} ?(${names.join('|')})(?![/a-z])`, 'g'),
    read: ([, numeral = '', unit = '']) => ({
      value: valueOf(numeral),
      spell: (value) => {
        const synonyms = units.find((list) => list.includes(unit)) ?? [];
        return numerals(value).flatMap((number) => synonyms.map((synonym) => number + synonym));
      },
    }),
  };
}

/** In order of precedence: the 1日 of a date is no duration. */
export const CHINESE_KINDS: Kind[] = [
  {
    name: 'standard',
    pattern: /(GB(?:\/T)?) ?(\d+(?:\.\d+)?)[-—](\d{4})/g,
    read: ([, body = '', number = '', year = '']) => ({
      value: Number(year),
      spell: (value) => [`${body} ${number}-${value}`, `${body}${number}—${value}`],
    }),
    mistakes: neighbours,
  },
  {
    name: 'date',
    pattern: /(\d{4})年(\d\d?)月(\d\d?)日/g,
    read: ([, year = '', month = '', day = '']) => ({
      value: Number(day),
      spell: (value) => [
        `${year}年${month}月${value}日`,
        `${year}-${month.padStart(2, '0')}-${String(value).padStart(2, '0')}`,
        `${year}/${month}/${value}`,
        `${digitByDigit(year).replaceAll('零', '〇')}年${inChinese(Number(month))}月${inChinese(value)}日`,
      ],
    }),
    mistakes: (day) => neighbours(day).filter((other) => other <= 28),
  },
  {
    name: 'article',
    // Not the article's own number, which opens it: there is one in every article, and they would swamp the rest.
    pattern: /(?<=[^\n#* ])第([零一二三四五六七八九十百]+|\d+)条/g,
    read: ([, numeral = '']) => ({
      value: valueOf(numeral),
      spell: (value) => [
        `第${value}条`,
        `第 ${value} 条`,
        `第${inChinese(value)}条`,
        `第${inFullWidth(value)}条`,
      ],
    }),
    mistakes: neighbours,
  },
  {
    name: 'percentage',
    pattern: /百分之([零一二三四五六七八九十百]+)|(\d+(?:\.\d+)?)[%％]/g,
    read: ([, chinese, digits = '']) => ({
      value: valueOf(chinese ?? digits),
      spell: (value) => [
        `${value}%`,
        inFullWidth(`${value}%`),
        `百分之${inChinese(value)}`,
        `百分之${value}`,
      ],
    }),
  },
  {
    name: 'speed',
    pattern: new RegExp(`每小时${NUMERAL}公里`, 'g'),
    read: ([, numeral = '']) => ({
      value: valueOf(numeral),
      spell: (value) => [
        `${value}km/h`,
        `${value} km/h`,
        `${value}公里/小时`,
        `每小时${inChinese(value)}千米`,
      ],
    }),
  },
  quantity('money', ['元']),
  quantity(
    'duration',
    ['个工作日'],
    ['日', '天'],
    ['个月'],
    ['年'],
    ['周岁', '岁'],
    ['小时', '个小时'],
    ['分钟'],
  ),
  quantity('multiple', ['倍']),
  quantity(
    'length or mass',
    ['公里', '千米', 'km'],
    ['米', 'm'],
    ['厘米', 'cm'],
    ['千克', '公斤', 'kg'],
    ['吨'],
  ),
  quantity('count', ['次'], ['人'], ['辆']),
];
