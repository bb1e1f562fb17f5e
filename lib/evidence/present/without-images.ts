import { ELLIPSIS } from '../../text/cut.ts';
import type { Plain } from '../read/plain/plain.ts';
import { rewrite, unchanged } from '../read/plain/rewrite.ts';

/** The same text with an ellipsis in `raw` for each inline image, whose bytes tell a model nothing. */
export function withoutImages(whole: Plain): Plain {
  const edits = whole.parts.flatMap((part) =>
    part.kind === 'image' && part.inline ? { ...part.raw, text: ELLIPSIS } : [],
  );
  const { text, steps } = rewrite(unchanged(whole.raw), { edits });
  const back = steps.map((moves) => moves.map(({ before, after }) => ({ before: after, after: before })));
  return { ...whole, raw: text, steps: [...back, ...whole.steps] };
}
