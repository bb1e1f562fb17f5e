import type { Display, DisplaySource } from '../../../contract/display.ts';
import type { SearchResult } from '../../../contract/result.ts';
import { shorten } from '../../../text/cut.ts';
import type { CheckedStatement } from '../../checks/checked.ts';
import type { Plain, Span } from '../../plain/plain.ts';
import { shareRoom } from '../budget.ts';
import type { Examined } from '../examine.ts';
import { withoutImages } from '../without-images.ts';
import { endWithin, keep, stretchesAround } from './kept.ts';
import { partsIn } from './parts.ts';
import { countsOf, listed, statementIn, type Text } from './statements.ts';

/** What the view is given beside the display, and how much more the display may hold. */
interface Frame {
  answer: string;
  answerUri?: string;
  passages: string[];
  passageChars: number;
  /** The most statements, and twice as many marks and flags. */
  statements: number;
  parts: number;
  /** Paper shows every statement beside its sentence. */
  allWords?: boolean;
}

// A person reads more than a model is given, but a chat's host passes on only so much.
const MAX_CHARS = 48_000;
const IN_A_CALL = { statements: 200, parts: 4000 };
const IN_A_RECORD = { statements: 1000, parts: 20_000 };
const MAX_LABEL_CHARS = 200;
const MAX_MARK_SOURCES = 20;

export function displayOfResult(examined: Examined, result: SearchResult): Display {
  const passages = result.sources.map(({ text }) => text);
  const passageChars = Math.max(MAX_CHARS, passages.join('').length);
  return displayOf(examined, {
    ...IN_A_CALL,
    answer: result.answer,
    answerUri: result.answer_uri,
    passages,
    passageChars,
  });
}

/** `check_draft` returns no sources, so this display holds their text. */
export function displayOfDraft(examined: Examined): Display {
  return displayOf(examined, {
    ...IN_A_CALL,
    answer: examined.answer.raw,
    passages: [],
    passageChars: MAX_CHARS,
  });
}

export function displayOfRecord(examined: Examined): Display {
  const passages = examined.sources.map(({ passage }) => passage.raw);
  return displayOf(examined, {
    ...IN_A_RECORD,
    answer: examined.answer.raw,
    passages,
    passageChars: Infinity,
    allWords: true,
  });
}

function displayOf(examined: Examined, frame: Frame): Display {
  const { checked } = examined;
  const statements = listed(checked.statements, frame.statements);
  const answer = fitAnswer(examined.answer, frame);
  const passages = fitPassages(examined, statements, frame.passageChars);

  let partsLeft = frame.parts;
  const sources = passages.map(({ source, plain, kept }, i): DisplaySource => {
    const parts = partsIn(kept, plain.parts, partsLeft);
    partsLeft -= parts.length;
    return {
      title: label(source.title || source.id),
      clause: label(source.clause),
      page: label(source.page),
      status: label(source.status),
      text: kept.text === frame.passages[i] ? undefined : kept.text,
      whole_uri: kept.text === plain.text ? undefined : source.uri,
      parts: parts.length > 0 ? parts : undefined,
    };
  });

  const placed = <S extends Span>(spans: S[]) =>
    spans.slice(0, 2 * frame.statements).flatMap((span) => {
      const place = answer.kept.placeOf(span);
      return place ? [{ span, place }] : [];
    });
  const flagged = checked.flagged.flatMap(({ code, figure, places = [] }) =>
    places.map((span) => ({ ...span, code, figure })),
  );
  return {
    v: 1,
    answer: answer.kept.text === frame.answer ? undefined : answer.kept.text,
    answer_uri: answer.cut ? frame.answerUri : undefined,
    marks: placed(checked.marks).map(({ span, place }) => ({
      start: place[0],
      end: place[1],
      sources: span.sources.slice(0, MAX_MARK_SOURCES),
    })),
    marks_from_zero: checked.marksFromZero || undefined,
    flags: placed(flagged).map(({ span: { code, figure }, place }) => ({ code, figure, place })),
    statements: statements.map((statement) =>
      statementIn(answer, passages, statement, frame.allWords ?? false),
    ),
    counts: countsOf(checked.statements),
    sources,
  };
}

/** Without the bytes of its inline pictures, which would fill pages. It is cut only if a URI gives the rest. */
function fitAnswer(plain: Plain, frame: Frame): Text & { cut: boolean } {
  const { text, placeOf } = withoutImages(plain);
  const end = frame.answerUri ? endWithin(text, 0, Math.max(MAX_CHARS, frame.answer.length)) : text.length;
  const kept = keep(text, [{ start: 0, end }]);
  return {
    plain,
    kept: { text: kept.text, placeOf: (span) => kept.placeOf(placeOf(span)) },
    cut: end < text.length,
  };
}

/** A passage that does not fit keeps its linked sentences. */
function fitPassages(
  { sources }: Examined,
  statements: CheckedStatement[],
  chars: number,
): (Text & { source: Examined['sources'][number] })[] {
  const links = statements.flatMap((statement) => statement.links);
  const linked = sources.map(({ passage }, i) =>
    links.filter(({ source }) => source === i + 1).map((link) => passage.plainSpan(link)),
  );
  const rooms = shareRoom(
    sources.map(({ passage }, i) => ({ length: passage.text.length, cited: Boolean(linked[i]?.length) })),
    chars,
  );
  return sources.map((source, i) => {
    const { text } = source.passage;
    return {
      source,
      plain: source.passage,
      kept: keep(text, stretchesAround(text, linked[i] ?? [], rooms[i] ?? 0)),
    };
  });
}

function label(text: string | undefined): string | undefined {
  return text && shorten(text, MAX_LABEL_CHARS);
}
