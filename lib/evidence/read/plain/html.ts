import { Tables } from './html-tables.ts';
import { BLOCK_TAGS, decodeEntity, TABLE_TAGS, type Tag, tagsOf } from './html-tags.ts';
import type { Part, Plain } from './plain.ts';
import { type Changes, type Edit, editsOf } from './rewrite.ts';

const UNSEEN = new RegExp(
  [
    '<!--(?:[^<]|<(?!!--))*?-->',
    '<style[^<>]*>[^<]*</style>|<script[^<>]*>[^<]*</script>',
    String.raw`<(?:!doctype|\?xml)[^<>]*>`,
    // Where a layout model saw the text on its page.
    String.raw`<loc_\d{1,4}>|<\|(ref|det)\|>[^<]*<\|/\1\|>|@@[\d-]{1,12}(?:\s-?[\d.]{1,8}){4}##`,
    // What is left of a tag that the passage's start or end has cut.
    String.raw`^(?:[a-z]{0,5} )?(?:[a-z]{0,12}=(?:"[^"<>]{0,80}"|\d{1,3}) ?){1,4}>(?=[^<>]*</t[dh])`,
    String.raw`<(?:/t[a-z]{0,4}|(?:t[dhr]|table|span|div)(?: [a-z]{1,12}(?:=[^<>\n]{0,200})?)?)$`,
  ].join('|'),
  'gi',
);
// Only the tags of parsers: an answer that writes &lt;b&gt; means to show it.
const ESCAPED_TAG =
  /(?:&lt;|\\<)(\/?(?:t[dhr]|table|thead|tbody|su[bp]|br)\b(?: (?:[^<>&\n]|&quot;){1,200}?)?\/?)(?:&gt;|\\?>)/gi;
const CITATION = /<(ref|cite|citation)>\[?([\d, -]{1,40}(?:\]\[\d{1,3}){0,9})\]?<\/\1>/g;
// Text that was escaped twice has &amp;nbsp;.
const ENTITY = /&(?:amp;)?(#\d{1,7}|#x[\da-f]{1,6}|[a-z][a-z\d]{1,30});|&nbsp/gi;
const MAX_SCRIPT_CHARS = 200;

export function escapedTags({ text }: Plain): Changes {
  return { edits: editsOf(text, ESCAPED_TAG, ([, tag = '']) => `<${tag.replaceAll('&quot;', '"')}>`) };
}

export function unseenMarkup({ text }: Plain): Changes {
  return { edits: editsOf(text, UNSEEN, () => '') };
}

/** Writes <ref>1</ref> as the mark that it is. */
export function citationTags({ text }: Plain): Changes {
  return { edits: editsOf(text, CITATION, ([, , numbers]) => `[${numbers}]`) };
}

export function tags({ text }: Plain): Changes {
  const edits: Edit[] = [];
  const headings: Part[] = [];
  const tables = new Tables(text.length);
  const opened = new Map<string, Edit>();
  for (const tag of tagsOf(text)) {
    const { name, start, end, closes } = tag;
    const edit = { start, end, text: TABLE_TAGS.has(name) ? tables.read(tag) : spacingOf(tag) };
    edits.push(edit);
    const opening = opened.get(name);
    if (closes) opened.delete(name);
    else opened.set(name, edit);
    if (!closes || !opening) continue;

    if (/^h\d$/.test(name)) headings.push({ kind: 'heading', start: opening.end, end: start });
    // As LaTeX writes them, for the step that reads both.
    if ((name === 'sup' || name === 'sub') && start - opening.end <= MAX_SCRIPT_CHARS) {
      opening.text = name === 'sup' ? '^{' : '_{';
      edit.text = '}';
    }
  }
  tables.finish();
  return { edits, parts: [...tables.parts, ...headings] };
}

export function entities({ text }: Plain): Changes {
  return { edits: editsOf(text, ENTITY, ([whole, name = 'nbsp']) => decodeWhole(`&${name};`) ?? whole) };
}

/** Undefined for R&D; and &notes;, which HTML would read as ¬es;. */
function decodeWhole(entity: string): string | undefined {
  const decoded = decodeEntity(entity);
  return decoded.length <= 2 ? decoded : undefined;
}

function spacingOf({ name, closes }: Tag): string {
  if (name === 'li' && !closes) return '\n\n- ';
  // Two line ends, since one may be taken for a wrapped line.
  if (BLOCK_TAGS.has(name)) return '\n\n';
  if (name === 'br') return '\n';
  return name === 'sup' || name === 'sub' ? ' ' : '';
}
