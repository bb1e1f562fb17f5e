import { blocks } from './blocks.ts';
import { codePoints, lookAlikes, unmappedGlyphs } from './characters.ts';
import { decimalCommas } from './decimal-commas.ts';
import { flatTables } from './flat-tables.ts';
import { bareFormulas, formulas } from './formulas.ts';
import { citationTags, entities, escapedTags, tags, unseenMarkup } from './html.ts';
import { images } from './images.ts';
import { emphasis, escapes, strongEmphasis } from './inline-markdown.ts';
import { latexTables } from './latex-tables.ts';
import { lineEnds } from './lines.ts';
import { links } from './links.ts';
import { straySpaces, wideThousands } from './ocr-spaces.ts';
import { tidyParts } from './parts.ts';
import { pastedTables } from './pasted-tables.ts';
import { pipeTables } from './pipe-tables.ts';
import type { Plain } from './plain.ts';
import { type Changes, rewrite, unchanged } from './rewrite.ts';
import { scripts, timesSigns } from './scripts.ts';
import { whitespace } from './whitespace.ts';
import { wraps } from './wraps.ts';

/** Each step reads what the one before it has left. Parsers mix all these kinds of markup in one passage. */
const STEPS: ((plain: Plain) => Changes)[] = [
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
  flatTables,
  straySpaces,
  wideThousands,
  decimalCommas,
  wraps,
  whitespace,
];

/** A million characters of table cells take seconds to read, and no check looks at more. */
const MAX_PLAIN_CHARS = 1_000_000;

/** An answer or a passage as a person reads it. Past the limit, only its images are taken out. */
export function toPlain(raw: string, { isDraft = false, maxChars = MAX_PLAIN_CHARS } = {}): Plain {
  const bare = tidyParts(rewrite(unchanged(raw), images(unchanged(raw))));
  if (bare.text.length > maxChars) return bare;
  const steps = isDraft ? [pastedTables, ...STEPS] : STEPS;
  return tidyParts(steps.reduce((before, step) => rewrite(before, step(before)), bare));
}

/** The same for the sources of one reply, which share the limit. */
export function toPassages(texts: string[], maxChars = MAX_PLAIN_CHARS): Plain[] {
  const bare = texts.map((text) => toPlain(text, { maxChars: 0 }));
  const chars = bare.reduce((sum, { text }) => sum + text.length, 0);
  return chars > maxChars ? bare : texts.map((text) => toPlain(text));
}
