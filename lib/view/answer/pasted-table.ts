import type { DisplayTable, Place } from '../../contract/display.ts';
import type { Branch, Leaf } from './pieces.ts';

export function spanOf({ rows }: DisplayTable): Place {
  return [rows[0]?.place[0] ?? 0, rows.at(-1)?.place[1] ?? 0];
}

export function pastedTable({ rows }: DisplayTable, answer: string): Branch {
  // Excel doubles the quotes within a cell that it puts in quotes.
  const leaves = ([start, end]: Place): Leaf[] => {
    const doubled = answer[start - 1] === '"' ? [...answer.slice(start, end).matchAll(/""/g)] : [];
    const skipped = [start - 1, ...doubled.map(({ index }) => start + index), end];
    return skipped.slice(1).map((to, i) => ({ place: [(skipped[i] ?? 0) + 1, to] }));
  };
  const group = (name: string, tag: string): Branch => ({
    tag: name,
    children: rows
      .filter(({ header }) => Boolean(header) === (tag === 'th'))
      .map(({ cells }) => ({
        tag: 'tr',
        children: cells.map(({ place }) => ({ tag, children: leaves(place) })),
      })),
  });
  return { tag: 'table', children: [group('thead', 'th'), group('tbody', 'td')] };
}
