// What only the view needs. The answer is shown raw, since the view reads its Markdown. A passage is shown plain.
import type { Display, DisplaySource, Place } from '../../../contract/display.ts';
import { flagsIn, judgementsIn } from '../../judge/findings.ts';
import type { Span } from '../../read/plain/plain.ts';
import { shareRoom } from '../budget.ts';
import type { Checked } from '../checked.ts';
import { byDoubt } from '../doubt.ts';
import { fitAnswer } from '../fit.ts';
import { isFromZero, labelledMarks } from '../marks.ts';
import { label } from '../sources.ts';
import { countsOf, statementOf } from '../statements.ts';
import { warningOf } from '../warnings.ts';
import { keep, stretchesAround } from './kept.ts';
import { partsIn } from './parts.ts';
import { numbered, quoteIn, tablesOf, wordsOf } from './words.ts';

/** What the view is given beside the display, and how much more the display may hold. */
interface Frame {
  answer: string;
  answerUri?: string;
  /** None for a draft, whose display holds their text. */
  passages: string[];
  chars: number;
  /** The most statements, and twice as many marks and flags. */
  statements: number;
  parts: number;
}

// A person reads more than a model is given, but a chat's host passes on only so much.
export const IN_A_CALL = { chars: 48_000, statements: 200, parts: 4000 };
export const IN_A_RECORD = { chars: Infinity, statements: 2000, parts: 20_000 };
const MAX_MARK_SOURCES = 20;

export function displayOf(checked: Checked, frame: Frame): Display {
  const { plain } = checked.answer;
  // It is cut only if a URI gives the rest.
  const answer = fitAnswer(plain, frame.answerUri ? Math.max(frame.chars, frame.answer.length) : Infinity);
  const placeOf = (span?: Span): Place | undefined => {
    const place = span && answer.placeOf(span);
    return place && [place.start, place.end];
  };
  const all = judgementsIn(checked.findings).filter(({ isOpening }) => !isOpening);
  const ranked = byDoubt(
    all.map((judgement) => ({ ...statementOf(judgement, checked, answer), judgement })),
  ).slice(0, frame.statements);
  const listed = ranked.toSorted((a, b) => a.judgement.start - b.judgement.start);

  const { sources } = checked.library;
  const quotes = listed.flatMap(({ judgement }) => judgement.quotes);
  const quoted = sources.map(({ n }) =>
    quotes.filter(({ source }) => source === n).flatMap((quote) => [quote.whole, ...quote.context]),
  );
  const rooms = shareRoom(
    sources.map(({ passage }, i) => ({ length: passage.text.length, cited: Boolean(quoted[i]?.length) })),
    Math.max(frame.chars, frame.passages.join('').length),
  );
  // A passage that does not fit keeps its quoted provisions.
  const passages = sources.map((source, i) => ({
    source,
    kept: keep(source.passage.text, stretchesAround(source.passage.text, quoted[i] ?? [], rooms[i] ?? 0)),
  }));

  const worded = numbered(checked);
  let partsLeft = frame.parts;
  const most = 2 * frame.statements;
  const formulas = plain.parts
    .filter(({ kind }) => kind === 'formula')
    .slice(0, most)
    .flatMap((part) => {
      const place = placeOf(part);
      return place ? { place, words: wordsOf(worded, part) } : [];
    });
  const tables = tablesOf(checked, worded, placeOf, frame.parts);
  return {
    v: 2,
    answer: answer.text === frame.answer ? undefined : answer.text,
    answer_uri: answer.placeOf({ start: 0, end: plain.text.length }) ? undefined : frame.answerUri,
    marks: labelledMarks(checked, answer)
      .slice(0, most)
      .map((mark) => ({ ...mark, sources: mark.sources.slice(0, MAX_MARK_SOURCES) })),
    marks_from_zero: isFromZero(checked),
    flags: flagsIn(checked.findings)
      .filter(({ place }) => place)
      .slice(0, most)
      .flatMap((flag) => {
        const place = placeOf(flag.place);
        return place ? { code: flag.code, figure: warningOf(flag, checked)?.figure, place } : [];
      }),
    statements: listed.map(({ judgement, verdict, problem }) => ({
      place: placeOf(judgement),
      verdict,
      problem,
      conflict: placeOf(judgement.conflict),
      words: wordsOf(worded, judgement),
      links: judgement.quotes.flatMap((quote) => quoteIn(passages[quote.source - 1]?.kept, quote)),
    })),
    doubtful: ranked
      .filter(({ verdict }) => verdict !== 'linked' && verdict !== 'not_checked')
      .map((each) => listed.indexOf(each)),
    counts: countsOf(all),
    formulas: formulas.length > 0 ? formulas : undefined,
    tables: tables.length > 0 ? tables : undefined,
    sources: passages.map(({ source, kept }, i): DisplaySource => {
      const parts = partsIn(kept, source.passage.parts, partsLeft);
      partsLeft -= parts.length;
      return {
        title: label(source.title || source.id),
        clause: label(source.clause),
        page: label(source.page),
        status: label(source.status),
        text: kept.text === frame.passages[i] ? undefined : kept.text,
        whole_uri: kept.text === source.passage.text ? undefined : source.uri,
        parts: parts.length > 0 ? parts : undefined,
      };
    }),
  };
}
