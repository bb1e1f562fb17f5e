import type { Span } from '../plain/plain.ts';
import type { Statement } from './answer.ts';
import type { Mark } from './marks.ts';

const MAX_CITED = 100;
const LEADS_IN = /(?:^|[\n。，；,;.而]|根据|依据|按照|见|》|according to|per|in|while|and|but) ?$/i;

/** The sources that marks point at, in order, out of `count`. */
export function citedBy(marks: Mark[], count: number): number[] {
  const cited = new Set<number>();
  for (const [first, last] of marks.flatMap(({ ranges }) => ranges)) {
    for (let n = Math.max(1, first); n <= Math.min(last, count) && cited.size < MAX_CITED; n++) cited.add(n);
  }
  return [...cited].sort((a, b) => a - b);
}

/** The sources that a statement cites, or all if it cites none. */
export function sourcesOf({ marks }: Statement, count: number): number[] {
  const cited = marks.some(({ ranges }) => ranges.length === 0) ? [] : citedBy(marks, count);
  return cited.length > 0 ? cited : Array.from({ length: Math.min(count, MAX_CITED) }, (_, i) => i + 1);
}

/** The marks that cover some words: the next run of them, or else the last one before, as in "According to [1], …". */
export function marksCovering({ marks, text }: Statement, words: Span): Mark[] {
  const runs: Mark[][] = [];
  for (const [i, mark] of marks.entries()) {
    const joins = i > 0 && /^[\s,，、和及]*$|^ and $/.test(text.slice(marks[i - 1]?.end, mark.start));
    if (joins) runs.at(-1)?.push(mark);
    else runs.push([mark]);
  }
  const next = runs.findIndex(([first]) => first && first.start >= words.end);
  if (next < 0) return runs.at(-1) ?? [];
  // A mark that leads in covers what follows it.
  const earlier = runs[next - 1] ?? [];
  const leadsIn = LEADS_IN.test(
    text.slice(Math.max(0, (earlier[0]?.start ?? 0) - 20), earlier[0]?.start ?? 0),
  );
  return [...(leadsIn ? earlier : []), ...(runs[next] ?? [])];
}
