// Arguments are advertised as plain types, and read as models and people really send them.
import { z } from 'zod';
import { shorten } from '../../text/cut.ts';
import { oneLine } from '../../text/printable.ts';

const MAX_QUESTION_CHARS = 2000;

export function questionArgument(name: string, description: string) {
  const needed = `${name} is required: the question as text, 1 to ${MAX_QUESTION_CHARS} characters.`;
  const question = z
    .string(needed)
    .min(1, needed)
    .max(MAX_QUESTION_CHARS, `${name} must be at most ${MAX_QUESTION_CHARS} characters. Shorten it.`)
    // What is left of Chinese after a Windows shell has sent it in the wrong encoding.
    .refine(
      (text) => !/^[?\ufffd\s]+$/.test(text),
      `${name} holds only "?" marks: its text was lost. Send it as UTF-8.`,
    );
  return z
    .preprocess((value) => {
      // People type a bare standard number, and a lone surrogate crashes the backend.
      if (typeof value === 'number') return String(value);
      if (typeof value !== 'string') return value;
      return /^[\s\p{Cf}\p{Cc}]*$/u.test(value) ? '' : value.trim().toWellFormed();
    }, question)
    .describe(description);
}

export function integerArgument(
  name: string,
  { min, max, fallback, description }: { min: number; max?: number; fallback: number; description: string },
) {
  const range = max === undefined ? `${min} or more` : `from ${min} to ${max}`;
  const error = ({ input }: { input?: unknown }): string =>
    `${name} must be a whole number ${range}; got ${shorten(oneLine(JSON.stringify(input)), 30)}.`;
  const integer = z
    .int({ error })
    .min(min, { error })
    .max(max ?? Number.MAX_SAFE_INTEGER, { error });
  return z
    .preprocess((value) => {
      if (typeof value !== 'string') return value ?? undefined;
      const text = value.normalize('NFKC').trim();
      if (/^(null|none|)$/i.test(text)) return undefined;
      return /^[+-]?\d{1,15}(\.0+)?$/.test(text) ? Number(text) : value;
    }, integer.default(fallback))
    .meta({ description, default: fallback });
}
