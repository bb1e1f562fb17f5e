import type { Fact } from './figure.ts';
import { measureFact } from './measures.ts';
import { matchAt, sticky } from './sticky.ts';
import { readUnitAfter } from './units.ts';

const PIECES = sticky(
  String.raw`(?<!\d )\d{1,3}(?:(?: ?[,，~] ?\d{3}){1,2}|(?: \d{1,3}|(?: \d){0,5})(?: ?[.·。] ?\d{1,3}(?: \d){0,3})?)(?! ?\d)`,
);

/**
 * "12, 500 km" and "1. 6 mm" may be two numbers, or one that a parser has split. Where the plain text
 * could not tell, a source states the joined number too, so that a right answer draws no warning.
 */
export function joinedFacts(text: string, at: number): Fact[] {
  const pieces = matchAt(PIECES, text, at)?.[0] ?? '';
  const unit = /[ ，~·。]/.test(pieces) && readUnitAfter(text, at + pieces.length);
  return unit ? [measureFact(Number(pieces.replace(/[·。]/, '.').replace(/[^\d.]/g, '')), unit)] : [];
}
