import type { Plain } from './plain.ts';
import { type Changes, type Edit, spanOf } from './rewrite.ts';

const GROUP = String.raw`\{(?:[^{}]|\{[^{}]{0,40}\}){0,200}\}`;
const MARKUP = new RegExp(
  [
    String.raw`(?<opens>\\begin\{tabular\} ?(?:\[\w\])?${GROUP})`,
    String.raw`(?<closes>\\end\{tabular\})`,
    // It starts a cell, and so says how far that cell reaches.
    String.raw`(?<before>&|\\\\)?\s{0,4}(?:\\hline\s{0,4})?\\multi(?<way>row|column)\{(?<count>\d{1,3})\}${GROUP}\{(?<words>(?:[^{}]|${GROUP}){0,200})\}`,
    String.raw`(?<border>\\\\|(?<!\\)&(?!#?\w{1,8};))`,
    String.raw`\\(?:hline|toprule|midrule|bottomrule|cline\{[\d-]{1,7}\})`,
  ].join('|'),
  'g',
);

/** Writes a LaTeX table as HTML, for the step that reads that. */
export function latexTables({ text }: Plain): Changes {
  const edits: Edit[] = [];
  if (!text.includes('{tabular}')) return { edits };
  let inTable = false;
  for (const match of text.matchAll(MARKUP)) {
    const { opens, closes, before, way, count, words, border = before } = match.groups ?? {};
    inTable ||= opens !== undefined;
    if (!inTable) continue;
    const cell = way ? `<td ${way === 'row' ? 'rowspan' : 'colspan'}="${count}">${words}` : '<td>';
    let html = words ?? '';
    if (opens) html = '<table><tr><td>';
    if (closes) html = '</table>';
    if (border) html = border === '&' ? cell : `<tr>${cell}`;
    edits.push({ ...spanOf(match), text: html });
    inTable = !closes;
  }
  return { edits };
}
