import { anyNumber, type Fact, type Figure, loneNumber, rounded } from './figure.ts';
import { VAGUER } from '../../vocabulary/units.ts';
import { isPhysical, type Unit, unitInHeading, unitNamed } from './units.ts';

export const PERCENT: Unit = { dimension: 'percent', factor: 1 };

export function measureFact(value: number, { dimension, factor }: Unit): Fact {
  return `${rounded(value * factor)} ${dimension}`;
}

/** A value with its unit. `scale` is the 万 or million within `value`, which a table may keep in its heading. */
export function measure(start: number, end: number, value: number, unit: Unit, scale = 1): Figure {
  const fact = measureFact(value, unit);
  const figure = { start, end, kind: unit.dimension, states: [fact, anyNumber(value)], needs: [[fact]] };

  const vaguer = VAGUER.get(unit.dimension);
  if (vaguer) {
    figure.states.push(`${value} kind of ${vaguer}`);
    figure.needs.push([`${value} ${vaguer}`]);
  } else if (unit.dimension === 'times' || unit.dimension === 'degree') {
    figure.needs.push([`${value} kind of ${unit.dimension}`]);
  } else if (unit.dimension === 'point') {
    figure.needs.push([`${value} count`], [`${value * 60} second`]);
  }

  figure.needs.push([loneNumber(value), ...unitElsewhere(unit)]);
  if (scale > 1) {
    figure.states.push(anyNumber(rounded(value / scale)));
    figure.needs.push([
      loneNumber(rounded(value / scale)),
      scale === 1e4 || scale === 1e8 ? unitInHeading(unit, scale) : unitNamed(unit),
    ]);
  }
  return figure;
}

/** What must stand elsewhere in the sources for a number without a unit to mean this one. */
function unitElsewhere(unit: Unit): Fact[] {
  if (isPhysical(unit)) return [unitNamed(unit)];
  // A rule never leaves these out, and a page number or a footnote must not pass for a deadline.
  if (/^(day|working-day|yuan|percent)$/.test(unit.dimension)) return [unitInHeading(unit)];
  // Prose does leave out years and dollars: "Smith, 25, said".
  return [];
}

/** A figure that can be read in two ways: either is stated, and either will do. */
export function either(figure: Figure, other: Figure): Figure {
  figure.states.push(...other.states);
  figure.needs.push(...other.needs);
  return figure;
}

/** The same figure as support in a source, but no claim in an answer. */
export function unclaimed(figure: Figure): Figure {
  figure.needs = [];
  return figure;
}
