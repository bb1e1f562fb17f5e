import { fold } from '../plain/fold.ts';
import type { Plain, Span } from '../plain/plain.ts';
import type { Fact, Figure } from './figure.ts';
import { scan } from './scan.ts';
import { namedUnits } from './units.ts';

type Text = Pick<Plain, 'text'> | string;

/** The figures of a plain text or of a bare string, in order. `leaveOut` are spans in order, such as its marks. */
export function findFigures(plain: Text, leaveOut: Iterable<Span> = []): Generator<Figure> {
  return scan(blanked(folded(plain), leaveOut));
}

/** The units that a text names anywhere, such as in a table's heading. */
export function findUnits(plain: Text): Generator<Fact> {
  return namedUnits(folded(plain));
}

function folded(plain: Text): string {
  return fold(typeof plain === 'string' ? plain : plain.text);
}

function blanked(text: string, spans: Iterable<Span>): string {
  let result = '';
  // Not spaces: the words on the two sides of a mark are not one figure.
  for (const { start, end } of spans)
    result += text.slice(result.length, start).padEnd(end - result.length, '|');
  return result + text.slice(result.length);
}
