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
const ITEM = /^(?:[-*+•·●] |\d{1,3}(?:[.)] |[、）])).+/gm;

/** Markdown's headings, quotations, fences and rules. */
export function blocks({ text }: Plain): Changes {
  return { edits: editsOf(text, BLOCK_MARKUP, () => ''), parts: partsOf(text, HEADING, 'heading') };
}

/** List items keep their markers, since "1." may be what an answer refers to. */
export function items({ text, parts }: Plain): Changes {
  const taken = new Set(
    parts.filter(({ kind }) => kind === 'row' || kind === 'heading').map(({ start }) => start),
  );
  return { edits: [], parts: partsOf(text, ITEM, 'item').filter(({ start }) => !taken.has(start)) };
}

function partsOf(text: string, pattern: RegExp, kind: 'heading' | 'item'): Part[] {
  return Array.from(text.matchAll(pattern), (match) => ({ kind, ...spanOf(match) }));
}
