import type { Place } from '../../contract/display.ts';

/** Text that is in sight. `reads` is what an entity stands for, or a power in raised characters. */
export interface Leaf {
  place: Place;
  reads?: string;
}

export interface Branch {
  tag: string;
  /** An ordered item's number, as the answer wrote it: it may be a clause's. */
  value?: number;
  /** Of a superscript or subscript. */
  script?: { tag: 'sup' | 'sub'; text: string; afterDigit: boolean };
  children: Piece[];
}

export type Piece = Leaf | Branch;

export function leavesOf(pieces: Piece[]): Leaf[] {
  return pieces.flatMap((piece) => ('tag' in piece ? leavesOf(piece.children) : [piece]));
}
