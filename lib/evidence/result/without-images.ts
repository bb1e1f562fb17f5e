import { ELLIPSIS } from '../../text/cut.ts';
import type { Plain, Span } from '../plain/plain.ts';
import { rewrite, unchanged } from '../plain/rewrite.ts';
import { toPlain } from '../plain/to-plain.ts';

export interface Abridged {
  text: string;
  /** Where a span of the raw text stands in `text`. */
  placeOf: (raw: Span) => Span;
  /** `text` as a person reads it. */
  plain: () => Plain;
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
    plain: () => (edits.length === 0 ? whole : toPlain(abridged.text)),
  };
}
