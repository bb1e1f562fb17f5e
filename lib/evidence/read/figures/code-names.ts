import type { Figure, Reader } from './figure.ts';
import { isAt, matchAt, sticky } from './sticky.ts';

const CODE = sticky(
  String.raw`(?:(IP) ?[0-6X]K?[\dX]K?[A-D]?|[MNOL](?: (?=\d[^.]{0,12}类))?[1-7]G?)(?![A-Za-z\d]|\.\d)`,
);
// N2 is also nitrogen, and M6 a bolt.
const OF_VEHICLES = sticky(
  String.raw`(?<=categor(?:y|ies) [\w, ]{0,24})|(?:[MNOL] ?[1-7]G?[、和或及/, ]{0,3}){1,8}类`,
);

export const codeNames: Reader = { firsts: '', words: String.raw`IP ?[\dX]|[MNOL] ?\d`, read: readCode };

/** A degree of protection (IP67, IPXXB), or a vehicle category (M1类). */
function readCode(text: string, at: number): Figure | undefined {
  const match = matchAt(CODE, text, at);
  if (!match) return undefined;
  const fact = match[0].replace(' ', '').toLowerCase();
  const needs = match[1] || isAt(OF_VEHICLES, text, at) ? [[fact]] : [];
  return {
    start: at,
    end: at + match[0].length,
    kind: match[1] ? 'protection' : 'category',
    states: [fact],
    needs,
  };
}
