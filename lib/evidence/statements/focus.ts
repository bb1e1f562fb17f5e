// Where in a long passage the evidence for an answer stands.
import type { Figure } from '../figures/figure.ts';
import { fold } from '../plain/fold.ts';
import { scan } from '../figures/scan.ts';
import { findMarks, withoutMarks } from './marks.ts';

// These bound the work that a hostile reply can cause.
const MAX_ANSWER_CHARS = 20_000;
const MAX_STATEMENT_CHARS = 2000;
const MAX_CLAIMS = 12;
const MAX_FIGURES = 2000;
const MAX_PLACES_PER_CLAIM = 3;

// Up to the end of a sentence, or a stretch of a text that has none.
const PIECE = /[^。；！？;\n]{1,80}[。；！？;\n]?|[^]/gu;

export interface Span {
  start: number;
  end: number;
}

/** For each source, what the answer says before the marks that cite it, and then the whole answer. */
export function statementsOf(answer: string, count: number): string[] {
  const text = answer.slice(0, MAX_ANSWER_CHARS);
  const marks = [...findMarks(text)];
  const statements = Array.from({ length: count }, () => '');
  let statement = '';
  let from = 0;
  for (const { start, end, ranges } of marks) {
    // Marks in a row, as in [1][2], share their statement.
    if (/[\p{L}\p{N}]/u.test(text.slice(from, start))) statement = text.slice(from, start);
    from = end;
    statements.forEach((earlier, i) => {
      if (!ranges.some(([first, last]) => first <= i + 1 && i + 1 <= last)) return;
      statements[i] = earlier.length < MAX_STATEMENT_CHARS ? `${earlier}${statement}\n` : earlier;
    });
  }
  const whole = withoutMarks(text, marks).slice(0, MAX_STATEMENT_CHARS);
  // A mark may also stand before what it backs ("According to [1], …"), so the rest of the answer follows.
  return statements.map((own) => own + whole);
}

/**
 * The places that bear on a statement, best first: one for each of its figures, in any spelling or language,
 * then the sentence that shares most of its words, then the figures' other places.
 */
export function placesFor(statement: string, passage: string): Span[] {
  const pieces = scorePieces(passage, statement);
  const claims = figuresOf(statement).filter(({ needs }) => needs.length > 0);
  const wanted = [...new Map(claims.map(({ needs }) => [String(needs[0]), needs[0] ?? []])).values()].slice(
    0,
    MAX_CLAIMS,
  );

  let piece = 0;
  const figures = (wanted.length > 0 ? figuresOf(passage) : []).map(({ start, end, states }) => {
    while ((pieces[piece]?.end ?? Infinity) <= start) piece++;
    return {
      start,
      end,
      states,
      score: (pieces[piece]?.start ?? Infinity) <= start ? (pieces[piece]?.score ?? 0) : 0,
    };
  });
  const byClaim = wanted.map((facts) =>
    figures
      .filter(({ states }) => facts.every((fact) => states.includes(fact)))
      .sort((a, b) => b.score - a.score)
      .slice(0, MAX_PLACES_PER_CLAIM),
  );
  const closest = pieces.reduce((best, each) => (each.score > best.score ? each : best), {
    start: 0,
    end: 0,
    score: 0,
  });
  return [
    ...byClaim.flatMap((places) => places.slice(0, 1)),
    ...(closest.score > 0 ? [closest] : []),
    ...byClaim.flatMap((places) => places.slice(1)),
  ];
}

function figuresOf(text: string): Figure[] {
  const figures: Figure[] = [];
  for (const figure of scan(fold(text))) if (figures.push(figure) === MAX_FIGURES) break;
  return figures;
}

function scorePieces(passage: string, statement: string): (Span & { score: number })[] {
  const weights = new Map<number, number>();
  forEachTerm(statement, 0, statement.length, (term) => weights.set(term, (weights.get(term) ?? 0) + 1));
  // A term that fills the passage says little about where to look.
  const uses = new Map<number, number>();
  forEachTerm(passage, 0, passage.length, (term) => {
    if (weights.has(term)) uses.set(term, (uses.get(term) ?? 0) + 1);
  });
  const pieces = [];
  for (const { index: start, 0: piece } of passage.matchAll(PIECE)) {
    const end = start + piece.length;
    let score = 0;
    forEachTerm(
      passage,
      start,
      end,
      (term) => (score += Math.min(2, weights.get(term) ?? 0) / (uses.get(term) ?? 1)),
    );
    if (score > 0) pieces.push({ start, end, score });
  }
  return pieces;
}

/** A term is two Chinese characters, or about five letters: words enough, with no dictionary. */
function forEachTerm(text: string, from: number, to: number, visit: (term: number) => void): void {
  let term = 0;
  for (let i = from; i < to; i++) {
    const unit = text.charCodeAt(i);
    const letter = unit >= 65 && unit <= 90 ? unit + 32 : unit;
    // 30 bits stay a small integer.
    term = (unit < 128 ? (term << 6) | (letter & 0x3f) : (term << 15) | (unit & 0x7fff)) & 0x3fffffff;
    if (i > from) visit(term);
  }
}
