import { type Line, linesOf } from './lines.ts';
import { CELL_SEPARATOR, type Part, type Plain } from './plain.ts';
import { type Changes, cut, type Edit } from './rewrite.ts';

const PIPE = /(?<!\\)\|/g;
const isRule = ({ text }: Line) => /^[ \t|:-]+$/.test(text) && /--|:-|-:/.test(text);
const isFenced = ({ text }: Line) => /^\|.+\|$/.test(text.trim());

/** Markdown tables. One that a passage's edge has cut from its heading is known by its outer pipes. */
export function pipeTables({ text }: Plain): Changes {
  const edits: Edit[] = [];
  const parts: Part[] = [];
  for (const block of blocksWithPipes(text)) {
    const ruleAt = block.findIndex(isRule);
    if (ruleAt === -1 && !block.some(isFenced)) continue;
    parts.push({ kind: 'table', start: block[0]?.start ?? 0, end: block.at(-1)?.end ?? 0 });
    block.forEach((line, i) => {
      if (isRule(line)) edits.push(cut(line.start, line.end));
      else readRow(line, i < ruleAt, edits, parts);
    });
  }
  return { edits, parts };
}

function blocksWithPipes(text: string): Line[][] {
  const blocks: Line[][] = [];
  for (const line of linesOf(text)) {
    if (line.text.search(PIPE) === -1) continue;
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
