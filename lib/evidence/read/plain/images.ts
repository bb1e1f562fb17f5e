import type { Plain } from './plain.ts';
import { type Changes, spanOf } from './rewrite.ts';

const ALT = String.raw`!\[[^[\]]{0,2000}\]`;
const DATA = String.raw`(?:data|DATA):[\w/+.;=-]{1,80};(?:base|BASE)64,`;
// An encoder may wrap its lines; a short last one is known by what closes the image. Only `*` spares the stack.
const BYTES = String.raw`[\w+/=]*(?:\r?\n(?=[\w+/=]{60}|[\w+/=]+(?:["')]| "))[\w+/=]*)*`;
const FORMS = [
  String.raw`${ALT}\(${DATA}[\w+/=\s]*(?:"[^"\n]{0,200}")?\)`,
  // Not a citation that follows an exclamation mark.
  String.raw`${ALT}\((?!QUOTE\)|CITE\))[^()\n]*(?:\([^()\n]*\)[^()\n]*){0,3}\)`,
  String.raw`${ALT}\[[a-z][\w-]{0,40}\]`,
  String.raw`<(?:img|Img|IMG)\s[^<>]*>`,
  // A passage may end within an image, or start within one.
  String.raw`(?:${ALT}\(|<img\s[^<>]{0,200}?)?${DATA}${BYTES}`,
  String.raw`^(?=[\w+/]{0,80}[A-Z][a-z])(?=[\w+/]{0,80}\d)[A-Za-z\d+/]{200}[A-Za-z\d+/=]*(?:\)|"\s?/?>)?`,
];
const IMAGE = new RegExp(FORMS.join('|'), 'g');
const INLINE = /[("'=]data:|;base64,|^[\w+/]{200}/i;

/** Takes out images, with their file names and bytes. It must be the first step, as it gives raw spans. */
export function images({ text }: Plain): Changes {
  const found = Array.from(text.matchAll(IMAGE), (match) => ({
    raw: spanOf(match),
    inline: INLINE.test(match[0]),
  }));
  return {
    // A space keeps apart the numbers on its two sides.
    edits: found.map(({ raw }) => ({ ...raw, text: ' ' })),
    parts: found.map(({ raw, inline }) => ({ kind: 'image', ...raw, raw, inline })),
  };
}
