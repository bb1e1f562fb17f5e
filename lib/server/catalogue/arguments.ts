// Arguments are advertised as plain types, and read as models and people really send them.
import { z } from 'zod';
import { shorten } from '../../text/cut.ts';
import { oneLine } from '../../text/printable.ts';

const MAX_QUESTION_CHARS = 2000;

export function questionArgument(name: string, description: string) {
  const question = textArgument(name, {
    what: 'the question as text',
    max: MAX_QUESTION_CHARS,
    ifTooLong: 'Shorten it.',
    description,
  });
  return z
    .preprocess((value) => (typeof value === 'string' ? value.trim() : value), question)
    .describe(description);
}

/** Models send an empty string or null for an argument that they mean to leave out. */
export function optionalQuery(name: string, description: string) {
  const isAbsent = (value: unknown) => value === null || (typeof value === 'string' && value.trim() === '');
  return z
    .preprocess(
      (value) => (isAbsent(value) ? undefined : value),
      questionArgument(name, description).optional(),
    )
    .optional()
    .describe(description);
}

/** Not trimmed, so that offsets in a result are those of the text as it was sent. */
export function textArgument(
  name: string,
  {
    what,
    max,
    ifTooLong,
    description,
  }: { what: string; max: number; ifTooLong: string; description: string },
) {
  const needed = `${name} is required: ${what}, 1 to ${max} characters.`;
  const text = z
    .string(needed)
    .min(1, needed)
    .max(max, `${name} must be at most ${max} characters. ${ifTooLong}`)
    // What is left of Chinese after a Windows shell has sent it in the wrong encoding.
    .refine(
      (value) => !/^[?\ufffd\s]+$/.test(value),
      `${name} holds only "?" marks: its text was lost. Send it as UTF-8.`,
    );
  return z
    .preprocess((value) => {
      // People type a bare standard number, and a lone surrogate crashes the backend.
      if (typeof value === 'number') return String(value);
      if (typeof value !== 'string') return value;
      return /^[\s\p{Cf}\p{Cc}]*$/u.test(value) ? '' : value.toWellFormed();
    }, text)
    .describe(description);
}

/** A list of words, such as URIs. Models also send one as a string, in JSON or with commas. */
export function listArgument(
  name: string,
  { what, max, description }: { what: string; max: number; description: string },
) {
  const needed = `${name} must be a list of 1 to ${max} ${what}.`;
  const list = z.array(z.string(needed).trim(), needed).min(1, needed).max(max, needed);
  return z
    .preprocess((value) => (typeof value === 'string' ? (value.match(/[^\s,，"'[\]]+/g) ?? []) : value), list)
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
