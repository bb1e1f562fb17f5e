import { clausesIn, plainText, type ReplySource } from '../evidence/index.ts';

/** From `start` up to `end`, in a reading's `key`. */
export interface Stretch {
  start: number;
  end: number;
}

export interface Clause extends Stretch {
  number?: string;
  /** Where its words start. That is `start` unless the text itself gives the number. */
  body: number;
}

/** A passage as it is compared. */
export interface Reading {
  /** Without markup. */
  text: string;
  /** Without spacing too, and in narrow forms. Letter case counts: mW is not MW. */
  key: string;
  /** Where each unit of `key` stands in `text`, and then the end of `text`. */
  at: number[];
  clauses: Clause[];
}

// Spacing counts only where it parts two figures, or shows an empty cell, which would move a value to another column.
const SPACING = /(?<=^|\n)[-*+•] (?!\d)|[\s|]+/g;
const LABEL = /^(?:第.+?条(?:之.)?|\D*\d[\d.]*)/;

export function readingOf(source: ReplySource): Reading {
  const reading: Reading = { text: '', key: '', at: [], clauses: [] };
  for (const { number, text: words } of clausesIn(source)) {
    const text = `${words.trim()}\n`;
    const start = reading.key.length;
    const key = keyOf(text, (index) => reading.at.push(reading.text.length + index));
    // Only the first can have its number from a field.
    const labelled =
      number !== undefined &&
      (start > 0 || clausesIn({ text: text.slice(0, 40), fields: [] })[0]?.number !== undefined);
    const label = labelled ? keyOf(LABEL.exec(text)?.[0] ?? '') : '';
    reading.clauses.push({ number, start, body: start + label.length, end: start + key.length });
    reading.text += text;
    reading.key += key;
  }
  reading.at.push(reading.text.length);
  return reading;
}

/** The characters of plain text that count. `keep` is told where each one stands. */
export function keyOf(text: string, keep?: (index: number) => void): string {
  const marked = text.replace(SPACING, (spacing: string, index: number) => {
    const partsFigures = /\d\d/.test(text.charAt(index - 1) + text.charAt(index + spacing.length));
    return (/\| *\|/.test(spacing) ? '‖' : partsFigures ? '|' : '').padEnd(spacing.length);
  });
  for (let i = 0; keep && i < marked.length; i++) if (marked[i] !== ' ') keep(i);
  return marked
    .replaceAll(' ', '')
    .replace(/[！-～]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0));
}

export const keyOfRaw = (raw: string): string => keyOf(plainText(raw));

/** A stretch as a person reads it, with the spacing that follows it. */
export function wordsIn({ text, at }: Reading, { start, end }: Stretch): string {
  return text.slice(at[start], at[end]);
}

export function clauseAt({ clauses }: Reading, index: number): Clause {
  return clauses.findLast(({ start }) => start <= index) ?? { start: 0, body: 0, end: 0 };
}

export const sizeOf = ({ start, end }: Stretch): number => end - start;

export const sharedBy = (a: Stretch, b: Stretch): number =>
  Math.max(0, Math.min(a.end, b.end) - Math.max(a.start, b.start));

export const hasLabel = ({ start, body }: Clause): boolean => start < body;
