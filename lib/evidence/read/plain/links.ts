import { urisIn } from '../../uri.ts';
import type { Plain } from './plain.ts';
import { type Changes, cut, type Edit, spanOf } from './rewrite.ts';

const LABEL = String.raw`(?:[^[\]\n]|\[[^[\]\n]{0,40}\]){0,300}`;
// An address, unlike the remark in "[1](see below)".
const TARGET = String.raw`<?(?:[a-z]{2,12}:|www\.|[#/]|[\w.-]{1,40}/|[^\s()]{1,200}\.[a-z]{2,4}\b)[^\s()]*(?:\([^\s()]*\)[^\s()]*){0,3}(?: "[^"\n]{0,200}")?`;
const LINK = new RegExp(String.raw`\[(${LABEL})\]\((${TARGET})\)`, 'gi');
const NUMBERED = /^\D{0,12}\d{1,3}(?:[,，、 -]{1,2}\d{1,3}){0,9}$/;
const BRACKETED = /^(?:\\?\[.*\]|【.*】|\^\{.*\})$/;

/** A Markdown link is its label. One that is a citation keeps its brackets, and a source's URI stays. */
export function links({ text }: Plain): Changes {
  const edits = [...text.matchAll(LINK)].flatMap((match): Edit[] => {
    const { start, end } = spanOf(match);
    const label = match[1] ?? '';
    const isNumber = BRACKETED.test(label) || NUMBERED.test(label);
    const [uri] = urisIn(match[2] ?? '');
    if (uri && isNumber) return [{ start, end, text: `[${uri}]` }];
    if (uri) return [cut(start, start + 1), { start: start + 1 + label.length, end, text: `[${uri}]` }];
    if (BRACKETED.test(label)) return [{ start, end, text: label }];
    if (NUMBERED.test(label)) return [{ start, end, text: `[${label}]` }];
    return [cut(start, start + 1), cut(start + 1 + label.length, end)];
  });
  return { edits };
}
