import { ELLIPSIS } from '../../text/cut.ts';
import type { Plain, Span } from '../plain/plain.ts';
import { rewrite, unchanged } from '../plain/rewrite.ts';

/** A text that can be cut, with the way to what a person reads in it. */
export type Cuttable = Omit<Plain, 'parts'>;

export interface Abridged {
  text: string;
  /** Where a span of the raw text stands in `text`. */
  placeOf: (raw: Span) => Span;
  /** Its `raw` is `text`. */
  plain: Cuttable;
}

/** A raw text with an ellipsis for each inline image, whose bytes tell a model nothing. */
export function withoutImages(whole: Plain): Abridged {
  const edits = whole.parts.flatMap((part) =>
    part.kind === 'image' && part.inline ? { ...part.raw, text: ELLIPSIS } : [],
  );
  const abridged = rewrite(unchanged(whole.raw), { edits });
  return {
    text: abridged.text,
    placeOf: (span) => abridged.plainSpan(span),
    plain: {
      raw: abridged.text,
      text: whole.text,
      rawSpan: (span) => abridged.plainSpan(whole.rawSpan(span)),
      plainSpan: (span) => whole.plainSpan(abridged.rawSpan(span)),
    },
  };
}
