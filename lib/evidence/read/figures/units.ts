import { type Fact, rounded } from './figure.ts';
import { GAP, HAN, matchAt, sticky, WRAP } from './sticky.ts';
import { OTHER_UNITS, PHYSICAL_UNITS } from '../../vocabulary/units.ts';

export interface Unit {
  dimension: string;
  /** How many of the dimension's base unit. */
  factor: number;
}

export interface UnitInText extends Unit {
  end: number;
}

const UNITS = new Map(
  [...PHYSICAL_UNITS, ...OTHER_UNITS].flatMap(([dimension, factor, spellings]) =>
    spellings.split(',').map((spelling) => [spelling, { dimension, factor }] as const),
  ),
);
const PHYSICAL = new Set(PHYSICAL_UNITS.map(([dimension]) => dimension));
const IS_HAN = new RegExp(`^[${HAN}]`);
const isWord = (spelling: string) => /^[a-z ]{3,}$/.test(spelling);

function patternOf(spelling: string): string {
  if (IS_HAN.test(spelling)) return spelling.split('').join(String.raw`\s{0,2}`);
  if (!isWord(spelling)) return /[a-z\d]$/i.test(spelling) ? `${spelling}(?![A-Za-z])` : spelling;
  const anyCase = spelling.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
  return `${anyCase.replaceAll(' ', String.raw`[-\s]{1,3}`)}[sS]?(?![A-Za-z])`;
}

// Words that merely begin like a unit: 三元催化器, 分别, 人民, 升级. But 30日期限 and 每2年检验 hold one.
const OTHER_WORD =
  '元[催锂材件素化]|分[之别为类析配布级期]|人民[^币]|升[级高至]|名[称词]|日[常本]|[日周]期(?![限间满内])|周[边围]|天气|天然(?!后)|年度|年检(?![验查测定])|克[服隆]|欧[盟洲]|次[日年要]';
const SPELLING = [...UNITS.keys()]
  .sort((a, b) => b.length - a.length)
  .map(patternOf)
  .join('|');
const UNIT = sticky(`(?!${OTHER_WORD})(?:${SPELLING})`);
const PER = sticky(`${GAP}(?:/|每|per |an? )${GAP}`);
const QUALIFIER = 'consecutive|additional|more|full|whole|straight|calendar|or more|or fewer|or less';
const BEFORE_UNIT = sticky(
  String.raw`(?:${GAP}\(\d{1,6}\)|(?<=± ?[\d.]{1,6})\))?(?:-|\+?${WRAP})(?:[多余]|个?连续的?|(?:${QUALIFIER}) )?`,
);
const UNIT_START = new RegExp(`(?<![A-Za-z])(?:${SPELLING})|(?=[${HAN}])(?:${SPELLING})`, 'g');

/** The unit that belongs to a numeral ending at `at`: 10个工作日, "30-day", "ten (10) days", "60 mg/km". */
export function readUnitAfter(text: string, at: number): UnitInText | undefined {
  return readUnit(text, at + (matchAt(BEFORE_UNIT, text, at)?.[0].length ?? 0));
}

export function readUnit(text: string, at: number): UnitInText | undefined {
  const unit = readSimpleUnit(text, at);
  if (!unit || !PHYSICAL.has(unit.dimension)) return unit;
  const per = matchAt(PER, text, unit.end);
  const divisor = per && readSimpleUnit(text, unit.end + per[0].length);
  const rate = divisor && rateOf(unit, divisor);
  return divisor && rate ? { ...rate, end: divisor.end } : unit;
}

/** Undefined unless both are physical units, of different dimensions. */
export function rateOf(unit: Unit, divisor: Unit): Unit | undefined {
  if (!PHYSICAL.has(unit.dimension) || !PHYSICAL.has(divisor.dimension)) return undefined;
  if (unit.dimension === divisor.dimension) return undefined;
  return { dimension: `${unit.dimension}/${divisor.dimension}`, factor: unit.factor / divisor.factor };
}

export function isPhysical({ dimension }: Unit): boolean {
  return PHYSICAL.has(dimension) || dimension.includes('/');
}

/** The text names this unit somewhere, such as in a table's heading. */
export const unitNamed = ({ dimension, factor }: Unit): Fact => `unit ${rounded(factor)} ${dimension}`;

/** The text names this unit as a table's heading does: （万元）, 期限/日, 单位：元, "in days". */
export const unitInHeading = (unit: Unit, scale = 1): Fact =>
  `${unitNamed(unit)} times ${scale} in a heading`;

const IN_A_HEADING = sticky(String.raw`(?<=(?:[(|/[]|单位[:：为]?|\bin)${GAP}([万亿]?))`);
const HEADING_SCALES: Record<string, number> = { 万: 1e4, 亿: 1e8 };

export function* namedUnits(text: string): Generator<Fact> {
  let end = 0;
  for (const { index } of text.matchAll(UNIT_START)) {
    const unit = index < end ? undefined : readUnit(text, index);
    if (!unit) continue;
    end = unit.end;
    yield unitNamed(unit);
    const scale = matchAt(IN_A_HEADING, text, index)?.[1];
    if (scale !== undefined) yield unitInHeading(unit, HEADING_SCALES[scale]);
  }
}

function readSimpleUnit(text: string, at: number): UnitInText | undefined {
  const spelling = matchAt(UNIT, text, at)?.[0];
  const unit = spelling === undefined ? undefined : (UNITS.get(spelling) ?? unitOfVariant(spelling));
  return unit && { ...unit, end: at + (spelling?.length ?? 0) };
}

function unitOfVariant(spelling: string): Unit | undefined {
  if (IS_HAN.test(spelling)) return UNITS.get(spelling.replace(/\s/g, ''));
  const word = spelling.toLowerCase().replace(/[-\s]+/g, ' ');
  return UNITS.get(word) ?? UNITS.get(word.slice(0, -1));
}
