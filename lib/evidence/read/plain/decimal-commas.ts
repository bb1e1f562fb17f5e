import { BEFORE_A_NUMBER } from './han.ts';
import { LATIN_UNIT } from './ocr-spaces.ts';
import type { Plain } from './plain.ts';
import { type Changes, editsOf } from './rewrite.ts';

// A comma also parts thousands and the items of a list. So it takes a word or a sign before, and a unit after.
const LEAD = String.raw`(?:[a-z] |[≤≥<>=±|]|(?<!分别|依次)[${BEFORE_A_NUMBER}]) ?-?`;
const DECIMAL_COMMA = new RegExp(
  String.raw`,(?<=${LEAD}\d{1,3},)(?=\d\d? ?(?:${LATIN_UNIT}))|,(?<=(?<![\w.,])0,)(?=\d{1,4} ?(?:${LATIN_UNIT}))`,
  'g',
);

/** EU and ISO texts write 1,6 mm, which must not read as 6 mm. */
export function decimalCommas({ text }: Plain): Changes {
  return { edits: editsOf(text, DECIMAL_COMMA, () => '.') };
}
