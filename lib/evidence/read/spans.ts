import type { Span } from './plain/plain.ts';

export const textOf = (text: string, { start, end }: Span): string => text.slice(start, end);

export const startsIn = (outer: Span, { start }: Span): boolean => outer.start <= start && start < outer.end;

/** Those of `spans`, which are in order, that start inside `outer`. */
export function startingIn<T extends Span>(outer: Span, spans: T[]): T[] {
  return spans.slice(countBefore(outer.start, spans), countBefore(outer.end, spans));
}

function countBefore(at: number, spans: Span[]): number {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if ((spans[middle]?.start ?? at) < at) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A span without the white space at its ends. */
export function trimmed(text: string, span: Span): Span {
  const rest = textOf(text, span).trimStart();
  const start = span.end - rest.length;
  return { start, end: start + rest.trimEnd().length };
}

/** The matches of a global pattern inside a span, with their place in the whole text. */
export function matchesIn(text: string, span: Span, pattern: RegExp): (Span & { match: RegExpExecArray })[] {
  const part = textOf(text, span);
  const found = [];
  // Not matchAll, which copies the pattern for every text.
  pattern.lastIndex = 0;
  for (let match; (match = pattern.exec(part));) {
    found.push({ start: span.start + match.index, end: span.start + pattern.lastIndex, match });
    if (match[0] === '') pattern.lastIndex++;
  }
  return found;
}
