import { HAN } from './han.ts';
import type { Part, Plain } from './plain.ts';
import { type Changes, editsOf, spanOf } from './rewrite.ts';

const HASHES = `#{1,6}[ \\t]|#{2,6}(?=[${HAN}])`;
const HEADING = new RegExp(`^ {0,3}(?:${HASHES}).*`, 'gm');
const BLOCK_MARKUP = new RegExp(
  `^ {0,3}(?:${[
    HASHES,
    // "> 15 m" is a comparison.
    String.raw`>(?: ?>){0,4}(?: (?![-\d$])| (?=- |\d\d?\. )|$|(?=[${HAN}]))`,
    '```[\\w-]{0,20} ?$',
    // Marker puts the page's number before a rule: {3}-----
    String.raw`(?:\{\d{1,4}\})?[-*_=]{3}[-*_=]* ?$`,
  ].join('|')})`,
  'gm',
);

/** Markdown's headings, quotations, fences and rules. */
export function blocks({ text }: Plain): Changes {
  const parts = Array.from(text.matchAll(HEADING), (match): Part => ({ kind: 'heading', ...spanOf(match) }));
  return { edits: editsOf(text, BLOCK_MARKUP, () => ''), parts };
}
