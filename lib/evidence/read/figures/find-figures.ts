import type { Plain, Span } from '../plain/plain.ts';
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

/** The same for a text with tables. A row's end ends a figure, so 73 and the N1 of the next row are no 73 N. */
export function* figuresOf(
  { text, parts }: Pick<Plain, 'text' | 'parts'>,
  leaveOut: Span[] = [],
): Generator<Figure> {
  const whole = blanked(text, leaveOut);
  const ends = parts
    .flatMap(({ kind, end }) => (kind === 'row' && end < text.length ? end : []))
    .sort((a, b) => a - b);
  for (const [i, from] of [0, ...ends].entries()) {
    for (const figure of findFigures(whole.slice(from, ends[i])))
      yield { ...figure, start: figure.start + from, end: figure.end + from };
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
