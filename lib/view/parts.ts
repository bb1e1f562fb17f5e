// A passage's parts come as a flat list of places. Here they become a tree.
import type { Part, Place } from '../contract/display.ts';
import { holds, overlap } from './places.ts';

export interface Nested {
  part: Part;
  inner: Nested[];
}

const MAX_DEPTH = 12;

export const placeOfPart = ([, start, end]: Part): Place => [start, end];
const rowsSpanned = ({ part }: Nested): number => part[4] ?? 1;

export function nest(parts: Part[]): Nested[] {
  const top: Nested[] = [];
  const open: Nested[] = [];
  for (const part of parts) {
    while (open.length > 0 && !fits(part, open.at(-1)?.part)) open.pop();
    const nested = { part, inner: [] };
    (open.at(-1)?.inner ?? top).push(nested);
    if (open.length < MAX_DEPTH) open.push(nested);
  }
  return top;
}

/** Places alone cannot tell: an empty cell lies within the empty cell before it. */
function fits(part: Part, outer: Part | undefined): boolean {
  const [kind] = part;
  if (!outer || !holds(placeOfPart(outer), placeOfPart(part))) return false;
  if (kind === 'row') return outer[0] === 'table';
  return kind === 'cell' || kind === 'header' ? outer[0] === 'row' : true;
}

/** The leading rows of headers, which paper repeats on each page. A cell cannot span from a head into a body. */
export function headOf(rows: Nested[]): Nested[] {
  const firstOfBody = rows.findIndex(({ inner }) => inner.some(({ part: [kind] }) => kind !== 'header'));
  const head = rows.slice(0, Math.max(0, firstOfBody));
  return head.every(({ inner }, i) => inner.every((cell) => i + rowsSpanned(cell) <= head.length))
    ? head
    : [];
}

/** The head, the rows at `places`, and those whose cells span into them, without which a value would slip a column. */
export function excerptOf(rows: Nested[], places: Place[]): Nested[] {
  const kept = new Map<number, Nested>();
  const head = headOf(rows).length;
  let next = Infinity;
  for (const [i, { part, inner }] of [...rows.entries()].reverse()) {
    const reaches = inner.some((cell) => i + rowsSpanned(cell) > next);
    if (i >= head && !reaches && !places.some((place) => overlap(place, placeOfPart(part)))) continue;
    const cells = inner.map((cell): Nested => {
      const [kind, start, end, columns] = cell.part;
      const below = [...kept.keys()].filter((one) => one < i + rowsSpanned(cell));
      return { ...cell, part: [kind, start, end, columns, 1 + below.length] };
    });
    kept.set(i, { part, inner: cells });
    next = i;
  }
  return [...kept.values()].reverse();
}
