import { anyNumber, type Figure, DIGIT_CHARS, type Reader } from './figure.ts';
import { matchAt, sticky } from './sticky.ts';

const TIME = sticky(
  String.raw`([0-2]?\d)(?::([0-5]?\d)(?::\d\d)?(?!\d)(?: ?[ap]\.?m\b)?| ?[ap]\.?m\b|时(?![速间]))`,
  'i',
);

export const times: Reader = { firsts: DIGIT_CHARS, read: readTime };

/** A time of day. 17:00 equals 5 pm, and morning is not told from afternoon, which texts often leave out. */
function readTime(text: string, at: number): Figure | undefined {
  const match = matchAt(TIME, text, at);
  if (!match) return undefined;
  const hour = Number(match[1]);
  const minute = Number(match[2] ?? 0);
  const fact = `time ${hour % 12}:${minute}`;
  return {
    start: at,
    end: at + match[0].length,
    kind: 'time',
    states: [fact, anyNumber(hour), anyNumber(hour % 12 || 12), anyNumber(minute)],
    needs: [[fact]],
  };
}
