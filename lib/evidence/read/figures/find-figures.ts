import type { Span } from '../plain/plain.ts';
import { lastWhere } from '../plain/rewrite.ts';
import { findAddresses, findFileNames, inFileName } from './addresses.ts';
import type { Fact, Figure } from './figure.ts';
import { fold } from './fold.ts';
import { scan } from './scan.ts';
import { namedUnits } from './units.ts';

/** The figures of a plain text, in order. `leaveOut` are spans in order, such as its marks. */
export function* findFigures(plain: string, leaveOut: Iterable<Span> = []): Generator<Figure> {
  const text = blanked(plain, leaveOut);
  const fileNames = findFileNames(text);
  for (const figure of findTitleFigures(text)) {
    const name = lastWhere(fileNames, ({ start }) => start <= figure.start);
    const kept = name && figure.start < name.end ? inFileName(figure) : figure;
    if (kept) yield kept;
  }
}

/** The same with those of file names, since a file's name often stands in for a title. */
export function findTitleFigures(title: string): Generator<Figure> {
  return scan(fold(blanked(title, findAddresses(title))));
}

/** The units that a text names anywhere, such as in a table's heading. */
export function findUnits(plain: string): Generator<Fact> {
  return namedUnits(fold(plain));
}

function blanked(text: string, spans: Iterable<Span>): string {
  let result = '';
  // Not spaces: the words on the two sides of a mark are not one figure.
  for (const { start, end } of spans)
    result += text.slice(result.length, start).padEnd(end - result.length, '|');
  return result + text.slice(result.length);
}
