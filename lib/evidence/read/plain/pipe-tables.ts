import { type Line, linesOf } from './lines.ts';
import { CELL_SEPARATOR, type Part, type Plain } from './plain.ts';
import { type Changes, cut, type Edit, lastWhere } from './rewrite.ts';

const PIPE = /(?<!\\)\|/g;
const HTML_TABLE_TAG = /<\/?t(?:able|[dhr])\b/gi;
// Further down, a row of single dashes is a row of empty values.
const isRule = ({ text }: Line, i: number) =>
  /^[ \t|:-]+$/.test(text) && (i === 1 ? /-/ : /--|:-|-:/).test(text);
const isFenced = ({ text }: Line) => /^\|.+\|$/.test(text.trim());

/** Markdown tables. One that a passage's edge has cut from its heading is known by its outer pipes. */
export function pipeTables({ text, parts: known }: Plain): Changes {
  const edits: Edit[] = [];
  const parts: Part[] = [];
  const pasted = known.filter(({ kind }) => kind === 'table');
  const htmlTags = [...text.matchAll(HTML_TABLE_TAG)];
  for (const block of blocksWithPipes(text)) {
    const span = { start: block[0]?.start ?? 0, end: block.at(-1)?.end ?? 0 };
    const tag = lastWhere(htmlTags, ({ index }) => index < span.end);
    const inHtml = tag && (tag.index >= span.start || tag[0].toLowerCase() !== '</table');
    const ruleAt = block.findIndex(isRule);
    const isPasted = pasted.some(({ start, end }) => start < span.end && span.start < end);
    if (inHtml || isPasted || (ruleAt === -1 && !block.some(isFenced))) continue;
    parts.push({ kind: 'table', ...span });
    block.forEach((line, i) => {
      if (isRule(line, i)) edits.push(cut(line.start, line.end));
      else readRow(line, i < ruleAt, edits, parts);
    });
  }
  return { edits, parts };
}

function blocksWithPipes(text: string): Line[][] {
  const blocks: Line[][] = [];
  for (const line of linesOf(text)) {
    if (!line.text.includes('|')) continue;
    const block = blocks.at(-1);
    if (block?.at(-1)?.end === line.start - 1) block.push(line);
    else blocks.push([line]);
  }
  return blocks;
}

function readRow(line: Line, header: boolean, edits: Edit[], parts: Part[]): void {
  const first = line.end - line.text.trimStart().length;
  const last = line.start + line.text.trimEnd().length - 1;
  const addCell = (start: number, end: number) =>
    parts.push({ kind: 'cell', start, end, header, colspan: 1, rowspan: 1 });
  parts.push({ kind: 'row', start: line.start, end: line.end });
  let cellStart = first;
  for (const { index } of line.text.matchAll(PIPE)) {
    const at = line.start + index;
    edits.push({ start: at, end: at + 1, text: at === first || at === last ? '' : CELL_SEPARATOR });
    if (at > first) addCell(cellStart, at);
    cellStart = at + 1;
  }
  if (cellStart <= last) addCell(cellStart, line.end);
}
