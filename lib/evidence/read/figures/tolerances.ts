import { anyNumber, DIGIT_CHARS, type Figure, type Reader, rounded } from './figure.ts';
import { measure, measureFact } from './measures.ts';
import { GAP, matchAt, sticky } from './sticky.ts';
import { readUnitAfter } from './units.ts';

const NUMBER = String.raw`\d{1,6}(?:\.\d{1,6})?`;
const UP = String.raw`(\+ ?${NUMBER}|⁺[⁰¹²³⁴-⁹]{1,3})`;
const DOWN = `(?:- ?(${NUMBER})|0(?![\\d.]))`;
const NOMINAL = sticky(String.raw`(?:(?<![\w%℃)])-)?${NUMBER}`);
const TOLERANCE = sticky(
  String.raw`${GAP}(\()?${GAP}(?:(?:±|\+/?-)${GAP}(${NUMBER})|${UP}[ /,，]{0,3}${DOWN}|${DOWN}[ /,，]{0,3}${UP})`,
);
const CLOSES = sticky(String.raw` ?\)`);

export const tolerances: Reader = { firsts: `${DIGIT_CHARS}\\-`, read: readTolerance };

/** A value with its tolerance is one figure: (23±5)℃, 20 km/h±2 km/h, 56 km/h (+2/-0). It states its two ends too. */
function readTolerance(text: string, at: number): Figure | undefined {
  const nominal = matchAt(NOMINAL, text, at)?.[0];
  if (nominal === undefined) return undefined;
  const ownUnit = readUnitAfter(text, at + nominal.length);
  const match = matchAt(TOLERANCE, text, ownUnit?.end ?? at + nominal.length);
  if (!match) return undefined;
  const [{ length }, opens, both, upFirst, downLast, downFirst, upLast] = match;
  const closed = (from: number) => from + (matchAt(CLOSES, text, from)?.[0].length ?? 0);
  const last = match.index + length;
  const lastUnit = readUnitAfter(text, ownUnit ? last : closed(last));
  const unit = ownUnit ?? lastUnit;
  if (!unit || (lastUnit && lastUnit.dimension !== unit.dimension)) return undefined;

  const scale = (lastUnit ?? unit).factor / unit.factor;
  const value = Number(nominal);
  const up = scale * Number((both ?? upFirst ?? upLast ?? '').normalize('NFKC').replace(/[+ ]/g, ''));
  const down = scale * Number(both ?? downLast ?? downFirst ?? 0);
  const ends = [rounded(value - down), rounded(value + up)];
  const range = ends.map((end) => measureFact(end, unit));
  const fact = `${measureFact(value, unit)} from ${range.join(' to ')}`;
  const end = lastUnit?.end ?? last;
  const [centre, margin] = [measure(at, end, value, unit), measure(at, end, up, unit)];
  // A table may keep the unit in its heading, and a text may give the tolerance apart.
  const apart = [centre.needs.at(-1) ?? [], centre.states.slice(0, 1)].map((need) => [
    ...need,
    ...(need.length > 1 ? [anyNumber(up)] : [measureFact(-down, unit), measureFact(up, unit)]),
  ]);
  return {
    ...centre,
    end: opens ? closed(end) : end,
    states: [fact, ...centre.states, ...margin.states, ...range, ...ends.map(anyNumber)],
    needs: [[fact], range, ...apart],
  };
}
