// What a text holds besides clean words, for those who only need to know, or need the words alone.
import type { ReplySource } from '../reply.ts';
import { figuresOf } from './figures/find-figures.ts';
import { MAX_CHARS, MAX_FIGURES, upTo } from './limits.ts';
import { findMarks, type Mark } from './marks.ts';
import { unmappedGlyphs } from './plain/characters.ts';
import { bareFormulas, formulas } from './plain/formulas.ts';
import { entities, tags } from './plain/html.ts';
import { escapes, strongEmphasis } from './plain/inline-markdown.ts';
import { links } from './plain/links.ts';
import { straySpaces } from './plain/ocr-spaces.ts';
import { pipeTables } from './plain/pipe-tables.ts';
import type { Plain } from './plain/plain.ts';
import { type Changes, rewrite, unchanged } from './plain/rewrite.ts';
import { toPlain } from './plain/to-plain.ts';
import { labelSources, provisionsOf } from './sources.ts';

/** Whether one of the steps to plain text finds something to do. */
const changedBy =
  (...steps: ((plain: Plain) => Changes)[]) =>
  ({ raw }: { raw: string }) =>
    steps.some((step) => step(unchanged(raw)).edits.length > 0);

const MARKUP = {
  HTML: changedBy(tags, entities),
  // The backslashes of a formula are no Markdown.
  Markdown: ({ raw }) =>
    changedBy(
      pipeTables,
      links,
      strongEmphasis,
      escapes,
    )({ raw: rewrite(unchanged(raw), formulas(unchanged(raw))).text }),
  LaTeX: changedBy(formulas, bareFormulas),
  tables: ({ parts }) => parts.some(({ kind }) => kind === 'table'),
  'inline images': ({ parts }) => parts.some((part) => part.kind === 'image' && part.inline),
  'OCR spaces': changedBy(straySpaces),
  'Kangxi radicals': ({ raw }) => /\p{Radical}/u.test(raw),
  'unmapped glyphs': changedBy(unmappedGlyphs),
} satisfies Record<string, (plain: Plain) => boolean>;

/** The names of the kinds of markup that any of the texts holds. */
export function markupIn(texts: string[]): string[] {
  const plains = texts.map((text) => toPlain(text));
  return Object.entries(MARKUP).flatMap(([name, isIn]) => (plains.some(isIn) ? name : []));
}

export function marksOf(raw: string): Mark[] {
  return upTo(MAX_FIGURES, findMarks(plainText(raw).slice(0, MAX_CHARS))).items;
}

export const hasMarks = (raw: string): boolean => marksOf(raw).length > 0;

/** A text without its HTML, Markdown, LaTeX and the spaces of OCR. */
export const plainText = (raw: string): string => toPlain(raw).text;

const SECTION = /^(?:第.{1,6}[编章节]|\d\d? [\u4e00-\u9fff]{2,12}(?:\n|$))/;

/** A passage's plain text, parted where a clause or a heading starts. `number` is as `5.2.1` or `17`. */
export function clausesIn(given: ReplySource): { number?: string; text: string }[] {
  const passage = toPlain(given.text);
  const figures = upTo(MAX_FIGURES, figuresOf(passage)).items;
  const provisions = labelSources([given], [passage]).flatMap((source) => [
    ...provisionsOf({ ...source, figures }),
  ]);
  return provisions
    .filter(
      ({ opens, kind, isSetOff, text, start }, i) =>
        i === 0 ||
        opens !== undefined ||
        isSetOff ||
        (kind !== 'row' && SECTION.test(text.slice(start, start + 40))),
    )
    .map(({ start, clauses, opens }, i, all) => ({
      number: i === 0 ? clauses[0] : opens,
      text: passage.text.slice(i > 0 ? start : 0, all[i + 1]?.start),
    }));
}
