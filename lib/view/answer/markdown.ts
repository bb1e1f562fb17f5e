import { decodeHTMLStrict } from 'entities/decode';
import type { Display, Place } from '../../contract/display.ts';
import { raised } from '../../text/raised.ts';
import { overlap } from '../places.ts';
import { parser } from './parser.ts';
import { pastedTable, spanOf } from './pasted-table.ts';
import { type Branch, type Leaf, leavesOf, type Piece } from './pieces.ts';

type Syntax = ReturnType<typeof parser.parse>['topNode'];

// The parser is quadratic on some hostile text. No real answer is this long; the rest is shown as it was written.
export const MAX_MARKDOWN_CHARS = 20_000;
const MAX_DEPTH = 16;
// Unicode has a raised form of all of it.
const WHOLE_POWER = /^\s*[-−–－+]?\s*\d+\s*$/;

const CONTAINERS: Record<string, string> = {
  Blockquote: 'blockquote',
  BulletList: 'ul',
  OrderedList: 'ol',
  ListItem: 'li',
};
const TEXTS: Record<string, string> = {
  Paragraph: 'p',
  ATXHeading: 'h4',
  Emphasis: 'em',
  StrongEmphasis: 'strong',
  InlineCode: 'code',
};

/** An answer as elements of our own choosing, whose text is given by its place in the answer. */
export function readMarkdown(
  answer: string,
  { formulas = [], tables = [] }: Pick<Display, 'formulas' | 'tables'> = {},
): Piece[] {
  const pasted = tables.filter((one) => one.pasted && spanOf(one)[1] <= MAX_MARKDOWN_CHARS);
  // LaTeX is not Markdown, so the parser sees letters. For pasted cells it sees a rule, which keeps their place.
  const lettered = covered(
    answer,
    formulas.map(({ place }) => place),
    'x',
  );
  const text = withStandIns(covered(lettered, pasted.map(spanOf), '_').slice(0, MAX_MARKDOWN_CHARS));
  const block = (node: Syntax): Piece[] => {
    const cells =
      node.name === 'HorizontalRule' && pasted.find((one) => overlap(spanOf(one), [node.from, node.to]));
    return cells ? [pastedTable(cells, answer)] : read(node, text, 0);
  };
  const asWrittenFrom = (start: number): Piece[] =>
    start < answer.length ? [{ tag: 'p', children: [{ place: [start, answer.length] }] }] : [];
  try {
    const pieces = childrenOf(parser.parse(text).topNode).flatMap(block);
    return [...pieces, ...asWrittenFrom(text.length)];
  } catch {
    // Emphasis that is nested thousands deep overflows the parser's stack.
    return asWrittenFrom(0);
  }
}

/** `places` are in order, and apart. */
function covered(text: string, places: Place[], char: string): string {
  const pieces = places.map(
    ([start, end], i) => text.slice(places[i - 1]?.[1] ?? 0, start) + char.repeat(end - start),
  );
  return (pieces.join('') + text.slice(places.at(-1)?.[1] ?? 0)).slice(0, text.length);
}

/** For what the parser would misread. Each is as long as what it replaces, so that places stay. */
function withStandIns(text: string): string {
  return (
    text
      .replaceAll('\r', ' ')
      // The parser is quadratic in a run of spaces.
      .replace(/[^\S\n]{200,}/g, (run) => '·'.repeat(run.length))
      // ">50" is no quotation.
      .replace(/(?<!su[pb]|br ?\/?)>(?=[=\d])/gi, '＞')
      // The rule under a table's head may have no space after it.
      .replace(/^([-:| \t]+)\|([ \t]+)$/gm, '$1$2|')
  );
}

function read(node: Syntax, text: string, depth: number): Piece[] {
  const { from, to } = node;
  const name = node.name.replace(/\d$/, '');
  if (name.endsWith('Mark')) return [];
  if (depth > MAX_DEPTH) return [{ place: [from, to] }];

  const [container, tag] = [CONTAINERS[name], TEXTS[name]];
  if (tag) return [{ tag, children: inline(node, text, depth) }];
  if (container) {
    const children = childrenOf(node).flatMap((child) => read(child, text, depth + 1));
    const number = name === 'ListItem' ? /^\s*\d+/.exec(text.slice(from, to)) : null;
    return [{ tag: container, value: number ? Number(number[0]) : undefined, children }];
  }
  switch (name) {
    case 'Superscript':
      return [script('sup', node, text, depth)];
    case 'Subscript':
      return [script('sub', node, text, depth)];
    case 'Table':
      return [table(node, text, depth)];
    case 'FencedCode':
      return [{ tag: 'pre', children: inline(node, text, depth) }];
    case 'HorizontalRule':
      return [{ tag: 'hr', children: [] }];
    case 'HardBreak':
      return [{ tag: 'br', children: [] }];
    case 'Escape':
      return [{ place: [from + 1, to] }];
    case 'Entity':
      return [{ place: [from, to], reads: decodeHTMLStrict(text.slice(from, to)) }];
    default:
      return [{ place: [from, to] }];
  }
}

/** The parser names only the markup. All that lies between is text, so none can be lost. */
function inline(node: Syntax, text: string, depth: number): Piece[] {
  const pieces: Piece[] = [];
  let at = node.from;
  for (const child of childrenOf(node)) {
    if (child.from > at) pieces.push({ place: [at, child.from] });
    pieces.push(...read(child, text, depth + 1));
    at = child.to;
  }
  return at < node.to ? [...pieces, { place: [at, node.to] }] : pieces;
}

function script(tag: 'sup' | 'sub', node: Syntax, text: string, depth: number): Branch {
  const textOf = ({ place, reads }: Leaf): string => reads ?? text.slice(...place);
  const written = inline(node, text, depth);
  const isPower = tag === 'sup' && WHOLE_POWER.test(leavesOf(written).map(textOf).join(''));
  const children = isPower
    ? leavesOf(written).map((leaf) => ({ ...leaf, reads: raised(textOf(leaf)) }))
    : written;
  const afterDigit = /\d\**$/.test(text.slice(Math.max(0, node.from - 4), node.from));
  return { tag, script: { tag, text: leavesOf(children).map(textOf).join(''), afterDigit }, children };
}

function table(node: Syntax, text: string, depth: number): Branch {
  const rows = (name: string, tag: string): Branch[] =>
    node.getChildren(name).map((row) => ({
      tag: 'tr',
      children: childrenOf(row).flatMap((child): Branch[] => {
        if (child.name === 'TableCell') return [{ tag, children: inline(child, text, depth) }];
        // An empty cell has no node: it is two bars in a row.
        return child.prevSibling?.name === 'TableDelimiter' ? [{ tag, children: [] }] : [];
      }),
    }));
  const children = [
    { tag: 'thead', children: rows('TableHeader', 'th') },
    { tag: 'tbody', children: rows('TableRow', 'td') },
  ];
  return { tag: 'table', children };
}

function childrenOf(node: Syntax): Syntax[] {
  const children: Syntax[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}
