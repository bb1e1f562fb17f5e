// A record's statements as plain words, ready for cells.
import type { DisplayStatement, Place, Words } from '../../contract/display.ts';
import type { AnswerRecord } from '../../contract/record.ts';
import type { Problem, Statement, Verdict } from '../../contract/statement.ts';
import { holds } from '../places.ts';

export interface Line {
  place?: Place;
  text: string;
  verdict: Verdict;
  problem?: Problem;
  /** The words in conflict, here and in the source. */
  here: string[];
  inSource: string[];
  added: string[];
  leftOut: string[];
  /** A provision's words, after what governs them. */
  quotes: { source: number; text: string }[];
}

export function linesOf(record: AnswerRecord): Line[] {
  const { statements, counts } = record.display;
  const lines = statements.map((statement) => lineOf(statement, record));
  if (lines.length >= Object.values(counts).reduce((sum, count) => sum + count, 0)) return lines;
  // The display of a very long text lists only some.
  const listed = new Set(lines.map(({ place }) => place?.[0]));
  const others = record.statements.filter(({ start }) => !listed.has(start));
  return [...lines, ...others.map((statement) => bareLineOf(statement, record))].sort(
    (a, b) => (a.place?.[0] ?? 0) - (b.place?.[0] ?? 0),
  );
}

/** Source `n` without its markup. */
export function passageOf({ display, sources }: AnswerRecord, n: number): Words {
  const source = display.sources[n - 1];
  return { text: source?.text ?? sources[n - 1]?.text ?? '', parts: source?.parts };
}

/** The answer or draft as it was written, but with a number for each URI that it cites. */
export function writtenIn({ display, answer }: AnswerRecord, place?: Place): string {
  const text = display.answer ?? answer;
  const [from, to] = place ?? [0, text.length];
  const uris = display.marks.filter(
    ({ start, end }) => holds([from, to], [start, end]) && text.slice(start, end).includes('://'),
  );
  const drawn = uris.map(
    ({ start, label = '', sources }, i) =>
      `${text.slice(uris[i - 1]?.end ?? from, start)}${label}[${sources.join(', ')}]`,
  );
  return drawn.join('') + text.slice(uris.at(-1)?.end ?? from, to);
}

/** A cell has no superscripts, so a power that Unicode cannot raise gets a sign: 10^1.5. */
export function flat({ text, parts = [] }: Words, place: Place = [0, text.length]): string {
  const powers = parts.flatMap(([kind, start, end]) =>
    kind === 'sup' && holds(place, [start, end]) && /^[-−+(.\w]/.test(text.slice(start, end)) ? [start] : [],
  );
  return [place[0], ...powers].map((start, i) => text.slice(start, powers[i] ?? place[1])).join('^');
}

function lineOf({ place, verdict, problem, words, links }: DisplayStatement, record: AnswerRecord): Line {
  const own = (places: (Place | undefined)[] = []) =>
    places.flatMap((one) => (one && words ? flat(words, one) : []));
  const cited = (source: number, places: (Place | undefined)[] = []) =>
    places.flatMap((one) => (one ? flat(passageOf(record, source), one) : []));
  const written = place ? writtenIn(record, place) : '';
  // The display shortens a very long statement.
  const isWhole = words && (!words.text.includes('…') || written.includes('…'));
  return {
    place,
    text: isWhole ? flat(words) : written,
    verdict,
    problem,
    here: own([words?.conflict]),
    inSource: links.flatMap(({ source, conflict }) => cited(source, [conflict])),
    added: own(words?.added),
    leftOut: links.flatMap(({ source, left_out }) => cited(source, left_out)),
    quotes: links
      .flatMap(({ source, context = [], place }) =>
        [...context, place].map((one) => ({ source, place: one })),
      )
      .sort((a, b) => a.source - b.source || a.place[0] - b.place[0])
      .map(({ source, place }) => ({ source, text: flat(passageOf(record, source), place) })),
  };
}

function bareLineOf(statement: Statement, record: AnswerRecord): Line {
  const { start = 0, end = 0, verdict, problem, added = [], left_out = [], evidence } = statement;
  return {
    place: [start, end],
    text: writtenIn(record, [start, end]),
    verdict,
    problem,
    here: [],
    inSource: [],
    added,
    leftOut: left_out,
    quotes: evidence.map(({ source, quote }) => ({ source, text: quote })),
  };
}
