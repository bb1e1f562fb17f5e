// A statement and its provision, to be drawn one above the other.
import type { DisplayLink, DisplayTable, Place, Words } from '../../../contract/display.ts';
import type { Judgement, Quote } from '../../judge/findings.ts';
import type { Part, Plain, Span } from '../../read/plain/plain.ts';
import { plainSpan, rewrite } from '../../read/plain/rewrite.ts';
import { startingIn, startsIn, textOf } from '../../read/spans.ts';
import type { Checked } from '../checked.ts';
import { keep, type Kept, stretchesAround } from './kept.ts';
import { partsIn } from './parts.ts';

const MAX_WORDS_CHARS = 1200;
const MAX_WORDS_PARTS = 40;
// Out of its list, it would read as a minus. An item's number stays, since it may be a clause's.
const BULLET = /^[-*+] (?=\S)/;

function placesIn(kept: Kept | undefined, spans: Span[]): Place[] | undefined {
  const places = spans.map((span) => kept?.placeOf(span)).filter((place) => place !== undefined);
  return places.length > 0 ? places : undefined;
}

export function quoteIn(passage: Kept | undefined, quote: Quote): DisplayLink[] {
  const place = passage?.placeOf(quote.whole);
  if (!place) return [];
  const { source, conflict, context, leftOut } = quote;
  return [
    {
      source,
      place,
      conflict: conflict && passage?.placeOf(conflict),
      context: placesIn(passage, context),
      left_out: placesIn(passage, leftOut),
    },
  ];
}

/** The plain answer with a number in the place of each URI. Its `raw` is the plain answer. */
export function numbered({ answer: { plain }, marks }: Checked): Plain {
  const edits = marks.flatMap(({ name, mark, sources = [] }) =>
    mark?.uri ? { ...name, text: `[${sources[0] ?? '?'}]` } : [],
  );
  return rewrite({ ...plain, raw: plain.text, steps: [] }, { edits });
}

/** Some words of the answer, without their markup. */
export function wordsOf(answer: Plain, span: Span & Partial<Judgement>): Words {
  const { start: from, end } = plainSpan(answer, span);
  const start = from + (span.verdict ? (BULLET.exec(answer.text.slice(from, end))?.[0].length ?? 0) : 0);
  const within = <S extends Span>(each: S): S => ({
    ...each,
    start: each.start - start,
    end: each.end - start,
  });
  const placed = (each: Span) => within(plainSpan(answer, each));
  const text = answer.text.slice(start, end);
  const conflict = span.conflict && startsIn(span, span.conflict) ? [placed(span.conflict)] : [];
  const kept = keep(text, stretchesAround(text, conflict, MAX_WORDS_CHARS));
  const scripts = startingIn({ start, end }, answer.parts).filter(
    ({ kind }) => kind === 'sup' || kind === 'sub',
  );
  const parts = partsIn(kept, scripts.map(within), MAX_WORDS_PARTS);
  return {
    text: kept.text,
    parts: parts.length > 0 ? parts : undefined,
    conflict: placesIn(kept, conflict)?.[0],
    added: placesIn(kept, (span.added ?? []).map(placed)),
  };
}

/** The answer's tables that are shown whole, within `room` cells. */
export function tablesOf(
  checked: Checked,
  answer: Plain,
  placeOf: (span: Span) => Place | undefined,
  room: number,
): DisplayTable[] {
  const { plain, statements } = checked.answer;
  const headers = new Set(statements.flatMap(({ kind, start }) => (kind === 'header' ? start : [])));
  const partsOf = (span: Span, kind: Part['kind']) =>
    startingIn({ ...span, end: span.end + 1 }, plain.parts).filter((part) => part.kind === kind);
  return plain.parts.flatMap((table) => {
    if (table.kind !== 'table' || !placeOf(table) || (room -= partsOf(table, 'cell').length) < 0) return [];
    const rows = partsOf(table, 'row').map((row) => ({
      place: placeOf(row) ?? ([0, 0] as Place),
      header: headers.has(row.start) || undefined,
      cells: partsOf(row, 'cell').map((cell) => ({
        place: placeOf(cell) ?? ([0, 0] as Place),
        text: textOf(answer.text, plainSpan(answer, cell)),
      })),
    }));
    return { pasted: table.pasted, rows };
  });
}
