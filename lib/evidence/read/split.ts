// Intl.Segmenter is of no use here: it is quadratic on Node 20, and splits 。[1] inside the bracket.
import { characterStart } from '../../text/cut.ts';
import type { Span } from './plain/plain.ts';
import { matchesIn, startsIn, trimmed } from './spans.ts';

/** Stands for each character of a citation mark. */
export const MARKED = '\ufffc';

export const MAX_SENTENCE_CHARS = 1200;

export const LIST_MARKER = String.raw`[-+*•·●◆■][ \t]|\d{1,3}(?:\.(?!\d)|[)）、])|[(（](?:\d{1,3}|[a-zA-Z]|[ivx]{2,4}|[一二三四五六七八九十]{1,3})[)）]|[a-z][)）]|[一二三四五六七八九十]{1,3}、`;

// One letter is an initial, unless it is a unit: 1.5 m, 48 km/h.
const ABBREVIATION = String.raw`\b(?:(?<!\d |[/°])[A-Za-z]|Nos?|Arts?|Secs?|Figs?|Reg|Rev|Pub|[Pp]aras?|pp|Mrs?|Ms|Dr|St|Jr|Inc|Co|vs|cf|approx|max|min)`;
const QUOTATION = '“[^“”\\n]{0,600}”|「[^「」\\n]{0,600}」|"[^"\\n]{0,600}"';
const CHINESE_STOP = '[。！？]{1,6}|[!?](?=[\\u4e00-\\u9fff])';
const LATIN_STOP = String.raw`(?:[!?]|\.(?<!${ABBREVIATION}\.|(?:^|\n) {0,8}S?[\d.]{1,16}\.))(?=[”"’')]{0,2}(?:${MARKED}|\s{1,4}[^\sa-z]))`;
// A line that a PDF wrapped goes on in lower case, or after a comma.
const LINE_END = String.raw`\n(?!(?<=[\w,]\r?\n)[a-z]{2}|(?<=[，、]\r?\n)(?!${LIST_MARKER}))`;
// Text that was pulled out of a page often lacks the space after a stop.
const TIGHT_STOP = String.raw`(?<=[a-z]{3})\.(?=[A-Z][a-z]* )`;
const BREAK = new RegExp(`(${QUOTATION})|${CHINESE_STOP}|${LATIN_STOP}|${TIGHT_STOP}|${LINE_END}`, 'g');
const ENDS_INSIDE = /[。！？].$|[.!?].$/;
const GOES_ON = /[，,、；;。.的]| [a-z]/y;
// A mark covers the text before it, even after the full stop.
const TAIL = new RegExp(`[”"’')）」]{0,2}(?: ?${MARKED}+)*[。.]?`, 'y');

/** The sentences of a stretch of text. A list item or a heading ends with its line. */
export function* splitSentences(text: string, within: Span): Generator<Span> {
  const part = text.slice(within.start, within.end);
  let start = 0;
  for (const end of sentenceEnds(part)) {
    if (end <= start) continue;
    yield* bounded(text, within.start + start, within.start + end);
    start = end;
  }
}

function* sentenceEnds(text: string): Generator<number> {
  for (const { index, 0: found, 1: quotation } of text.matchAll(BREAK)) {
    const end = index + found.length;
    GOES_ON.lastIndex = TAIL.lastIndex = end;
    if (found === '\n') yield end;
    else if (!quotation || (ENDS_INSIDE.test(quotation) && !GOES_ON.test(text)))
      yield end + (TAIL.exec(text)?.[0].length ?? 0);
  }
  yield text.length;
}

/** A span without the space round it, in several pieces if it is too long for a sentence. */
function* bounded(text: string, start: number, end: number): Generator<Span> {
  while (start < end) {
    let piece = text.slice(start, Math.min(end, characterStart(text, start + MAX_SENTENCE_CHARS)));
    if (start + piece.length < end) {
      const pause = Math.max(...['，', '；', ', ', '; '].map((sign) => piece.lastIndexOf(sign)));
      if (pause > MAX_SENTENCE_CHARS / 2) piece = piece.slice(0, pause + 1);
    }
    const span = trimmed(text, { start, end: start + piece.length });
    if (span.start < span.end) yield span;
    start += piece.length;
  }
}

const PAUSE =
  /[，；;。！？]|[,:：](?!(?<=\d.)\d)|(?=(?:并且?|且|但是?)(?:[还也]?(?:应|必?须|需|可|不得))|\b(?:and|but) (?:also )?(?:must|shall|may)\b)/g;

/** The parts of a sentence between its commas, and before a further duty: "… and must …". */
export function splitPhrases(text: string, { start, end }: Span, figures: Span[]): Span[] {
  // The comma of "July 1, 2023" ends no phrase.
  const ends = matchesIn(text, { start, end }, PAUSE)
    .filter((pause) => !figures.some((figure) => startsIn(figure, pause)))
    .map((pause) => pause.end);
  return [...ends, end]
    .map((to, i) => ({ start: ends[i - 1] ?? start, end: to }))
    .filter((phrase) => phrase.start < phrase.end);
}
