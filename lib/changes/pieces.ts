// The backend cuts a long clause into pieces that overlap, and may cut at other places after it indexes again.
import type { ReplySource } from '../evidence/index.ts';
import { keyOfRaw, type Reading, readingOf, type Stretch } from './reading.ts';

/** Pieces that follow one another, read as one text. */
export interface Run extends Reading {
  raw: string;
  pieces: ReplySource[];
  /** Of each piece. */
  keys: string[];
}

/** A shorter overlap may be chance. */
const MIN_OVERLAP = 16;

export function runOf(first: ReplySource, pieces = [first], raw = first.text): Run {
  const reading = readingOf({ ...first, text: raw });
  const keys = pieces.length === 1 ? [reading.key] : pieces.map(({ text }) => keyOfRaw(text));
  return { ...reading, raw, pieces, keys };
}

/** Those pieces of a run that hold a stretch, and their text. If that is not certain, all of them. */
export function partOf(run: Run, { start, end }: Stretch): Pick<Run, 'pieces' | 'raw'> {
  const words = run.key.slice(start, end);
  const from = run.keys.findLastIndex((key) => key.includes(words.slice(0, MIN_OVERLAP)));
  const to = run.keys.findIndex((key, i) => i >= from && key.includes(words.slice(-MIN_OVERLAP)));
  const pieces = run.pieces.slice(from, to + 1);
  const [first = '', last = ''] = [pieces[0]?.text.trim(), pieces.at(-1)?.text.trim()];
  const at = run.raw.indexOf(first);
  const raw = run.raw.slice(at, run.raw.indexOf(last, at) + last.length);
  return run.pieces.length > 1 && keyOfRaw(raw).includes(words) ? { pieces, raw } : run;
}

/** The passages of one edition, joined wherever one ends as another starts. */
export function runsOf(passages: ReplySource[]): Run[] {
  const links = linksOf(passages);
  const followers = new Set([...links.values()].map(({ next }) => next));
  const used = new Set<ReplySource>();
  const runs: Run[] = [];
  // Followers come last, so one starts a run only if its pieces form a ring.
  for (const first of passages.toSorted((a, b) => Number(followers.has(a)) - Number(followers.has(b)))) {
    if (used.has(first)) continue;
    const pieces = new Set([first]);
    let raw = first.text;
    for (let link = links.get(first); link && !pieces.has(link.next); link = links.get(link.next)) {
      raw = raw.trimEnd() + link.next.text.trim().slice(link.overlap);
      pieces.add(link.next);
    }
    for (const piece of pieces) used.add(piece);
    runs.push(runOf(first, [...pieces], raw));
  }
  return runs;
}

function linksOf(passages: ReplySource[]): Map<ReplySource, { next: ReplySource; overlap: number }> {
  const byOpening = new Map<string, ReplySource[]>();
  for (const passage of passages) {
    const opening = passage.text.trim().slice(0, MIN_OVERLAP);
    byOpening.set(opening, [...(byOpening.get(opening) ?? []), passage]);
  }
  const links: ReturnType<typeof linksOf> = new Map();
  for (const passage of passages) {
    const text = passage.text.trim();
    for (let at = 1; at <= text.length - MIN_OVERLAP && !links.has(passage); at++) {
      const next = byOpening
        .get(text.slice(at, at + MIN_OVERLAP))
        ?.find((other) => other !== passage && other.text.trim().startsWith(text.slice(at)));
      if (next) links.set(passage, { next, overlap: text.length - at });
    }
  }
  return links;
}
