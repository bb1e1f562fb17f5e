import { characterStart } from '../../text/cut.ts';
import type { Plain, Span } from '../plain/plain.ts';
import type { Sentence } from './sentence.ts';
import { startsIn, trimmed } from './spans.ts';

const MAX_QUOTE_CHARS = 300;

const lengthOf = ({ start, end }: Span) => end - start;

/**
 * Where a sentence stands in the raw passage. Of one that is too long, it is the run of phrases
 * that holds `focus`, and most of the statement's terms.
 */
export function quoteOf(plain: Plain, sentence: Sentence, keys: Set<string>, focus?: Span): Span {
  const whole = plain.rawSpan(sentence);
  if (lengthOf(whole) <= MAX_QUOTE_CHARS) return whole;

  const phrases = sentence.phrases.map((phrase) => ({
    raw: plain.rawSpan(trimmed(plain.text, phrase)),
    shared: phrase.terms.filter(({ key }) => keys.has(key)),
    inFocus: focus !== undefined && startsIn(phrase, focus),
  }));
  const runs = phrases.map((first, i) => {
    const after = phrases.findIndex(({ raw }, j) => j > i && raw.end - first.raw.start > MAX_QUOTE_CHARS);
    const run = phrases.slice(i, after < 0 ? undefined : after);
    return {
      span: { start: first.raw.start, end: (run.at(-1) ?? first).raw.end },
      score:
        focus && !run.some(({ inFocus }) => inFocus)
          ? -1
          : new Set(run.flatMap(({ shared }) => shared.map(({ key }) => key))).size,
      anchor: focus ?? first.shared[Math.floor(first.shared.length / 2)],
    };
  });
  const { span = whole, anchor } = runs.toSorted((a, b) => b.score - a.score)[0] ?? {};
  return cutAround(plain.raw, span, anchor ? plain.rawSpan(anchor).start : span.start);
}

function cutAround(raw: string, span: Span, middle: number): Span {
  if (lengthOf(span) <= MAX_QUOTE_CHARS) return span;
  const from = Math.max(span.start, Math.min(middle - MAX_QUOTE_CHARS / 2, span.end - MAX_QUOTE_CHARS + 1));
  const start = characterStart(raw, from);
  return { start, end: characterStart(raw, Math.min(span.end, start + MAX_QUOTE_CHARS)) };
}
