import { WIDE_THOUSANDS, WRAPPED } from './mend.ts';
import type { Plain } from './plain.ts';
import { editsOf, rewrite, unchanged } from './rewrite.ts';

/** An answer or a passage as a person reads it. */
export function toPlain(raw: string): Plain {
  const edits = [...editsOf(raw, WRAPPED, () => ''), ...editsOf(raw, WIDE_THOUSANDS, () => ',')];
  return rewrite(unchanged(raw), { edits });
}
