import { InlineContext, type InlineParser, parser as commonMark, Table } from '@lezer/markdown';

const ASTERISK = '*'.charCodeAt(0);
const LESS_THAN = '<'.charCodeAt(0);
// Read as bold, two such powers would be drawn as 1011 and 1012.
const POWER = /\d\*\*\d.?$|[×x] ?10\*\*[-−+(][-−\d]$/s;
const SCRIPTS = {
  sup: { resolve: 'Superscript', mark: 'ScriptMark' },
  sub: { resolve: 'Subscript', mark: 'ScriptMark' },
};

/** CommonMark wants a space after `**中文：**`, which Chinese never has. And the `*` in `3*4` is a times sign. */
const asterisks: InlineParser = {
  name: 'Asterisks',
  before: 'Emphasis',
  parse(cx, next, start) {
    if (next !== ASTERISK) return -1;
    let end = start + 1;
    while (cx.char(end) === ASTERISK) end++;
    const [before, after] = [cx.slice(start - 1, start), cx.slice(end, end + 1)];
    if (end - start === 1) return /[\p{L}\p{N})）%]/u.test(before) && /[\w(（]/.test(after) ? end : -1;
    if (end - start === 2 && POWER.test(cx.slice(Math.max(cx.offset, start - 4), end + 2))) return end;
    return cx.addDelimiter(InlineContext.emphasisAsterisk, start, end, /\S/.test(after), /\S/.test(before));
  },
};

/** Markdown has no way to write these three, so models write them as tags. Any other tag stays text. */
const bareTags: InlineParser = {
  name: 'BareTags',
  parse(cx, next, start) {
    if (next !== LESS_THAN) return -1;
    const [tag, slash, name] =
      /^<(?:(\/?)(su[pb])|br ?\/?)>/.exec(cx.slice(start, start + 6).toLowerCase()) ?? [];
    if (!tag) return -1;
    const end = start + tag.length;
    return name === 'sup' || name === 'sub'
      ? cx.addDelimiter(SCRIPTS[name], start, end, !slash, Boolean(slash))
      : cx.addElement(cx.elt('HardBreak', start, end));
  },
};

/** Markdown without HTML, links and images: what would be one stays in sight as the text that it is. */
export const parser = commonMark.configure([
  Table,
  {
    remove: [
      'HTMLBlock',
      'HTMLTag',
      'Link',
      'LinkEnd',
      'LinkReference',
      'Image',
      'IndentedCode',
      'SetextHeading',
    ],
    defineNodes: ['Superscript', 'Subscript', 'ScriptMark'],
    parseInline: [asterisks, bareTags],
  },
]);
