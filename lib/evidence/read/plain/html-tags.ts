// htmlparser2 is given one tag at a time. Given a whole text, it takes "a<b and c>d" for a tag,
// and its time grows with the square of the number of unclosed tags.
import { DomUtils, parseDocument } from 'htmlparser2';
import type { Span } from './plain.ts';
import { spanOf } from './rewrite.ts';

export interface Tag extends Span {
  /** In lower case. */
  name: string;
  closes: boolean;
  markup: string;
}

const names = (list: string) => new Set(list.split(' '));

export const BLOCK_TAGS = names(
  'article blockquote body caption center dd details div dl dt figcaption figure footer h1 h2 h3 h4 h5 h6 head header hr html li main ol p pre section summary title ul',
);
export const TABLE_TAGS = names('table thead tbody tfoot tr td th');
const OTHER_TAGS = names(
  'a abbr b big br cite code col colgroup del em eq font i ins mark math nobr o:p s small span strike strong sub sup u wbr',
);
const KNOWN_TAGS = new Set([...BLOCK_TAGS, ...TABLE_TAGS, ...OTHER_TAGS]);

const VALUE = String.raw`\\?"[^"<]*"|'[^'<]*'|[“”][^“”<]*[“”]|[\w#%&.:/;-]+`;
const ATTRIBUTE = String.raw`(?:\s{1,40}|(?<="))(?:[\w:-]{1,40} ?= ?(?:${VALUE})|data-[\w-]{1,40}|nowrap|hidden|open|border)`;
const TAG = new RegExp(String.raw`<(/?)([a-z][\w:-]{0,30})(?:${ATTRIBUTE}){0,30}\s{0,40}/?>`, 'gi');

/** The tags of a text. An unknown name, as in <VIN>, makes one only with a quoted attribute. */
export function tagsOf(text: string): Tag[] {
  const tags: Tag[] = [];
  const withAttributes = new Set<string>();
  for (const match of text.matchAll(TAG)) {
    const [markup, slash, spelled = ''] = match;
    const name = spelled.toLowerCase();
    if (markup.includes('="')) withAttributes.add(name);
    if (KNOWN_TAGS.has(name) || withAttributes.has(name))
      tags.push({ ...spanOf(match), name, closes: slash === '/', markup });
  }
  return tags;
}

export function attributesOf({ markup }: Tag): Record<string, string> {
  // A table that went through JSON twice has its quotes escaped.
  const { children } = parseDocument(markup.replaceAll('\\"', '"'));
  return DomUtils.findOne(() => true, children)?.attribs ?? {};
}

export function decodeEntity(entity: string): string {
  return DomUtils.textContent(parseDocument(entity));
}
