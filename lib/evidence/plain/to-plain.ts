import { blocks, items } from './blocks.ts';
import { codePoints, lookAlikes, unmappedGlyphs } from './characters.ts';
import { bareFormulas, formulas } from './formulas.ts';
import { citationTags, entities, escapedTags, tags, unseenMarkup } from './html.ts';
import { images } from './images.ts';
import { emphasis, escapes, strongEmphasis } from './inline-markdown.ts';
import { latexTables } from './latex-tables.ts';
import { lineEnds } from './lines.ts';
import { links } from './links.ts';
import { straySpaces, wideThousands } from './ocr-spaces.ts';
import { tidyParts } from './parts.ts';
import { pipeTables } from './pipe-tables.ts';
import type { Plain } from './plain.ts';
import { type Changes, rewrite, unchanged } from './rewrite.ts';
import { scripts, timesSigns } from './scripts.ts';
import { whitespace } from './whitespace.ts';
import { wraps } from './wraps.ts';

/** Each step reads what the one before it has left. Parsers mix all these kinds of markup in one passage. */
const STEPS: ((plain: Plain) => Changes)[] = [
  images,
  lineEnds,
  escapedTags,
  unseenMarkup,
  citationTags,
  // Before HTML, whose tables also come out with pipes.
  pipeTables,
  blocks,
  latexTables,
  tags,
  entities,
  codePoints,
  lookAlikes,
  unmappedGlyphs,
  formulas,
  bareFormulas,
  links,
  timesSigns,
  scripts,
  strongEmphasis,
  emphasis,
  // After all that an escape is meant to hold back.
  escapes,
  straySpaces,
  wideThousands,
  wraps,
  whitespace,
];

/** An answer or a passage as a person reads it. */
export function toPlain(raw: string): Plain {
  const plain = tidyParts(STEPS.reduce((before, step) => rewrite(before, step(before)), unchanged(raw)));
  return tidyParts(rewrite(plain, items(plain)));
}
