// Whether a statement is whole phrases of one provision, in its order, with none left out that they depend on.
import type { Span } from '../read/plain/plain.ts';
import { allTermsOf, type Phrase, ruleOf, type Sentence } from '../read/sentence.ts';
import { startsIn, textOf } from '../read/spans.ts';
import type { Statement } from '../read/statements.ts';
import { shareIn } from '../read/terms.ts';
import { FURTHER, MODAL, NARROWS, NO_SUBJECT, ON_TERMS, PENALTY, PROVISO } from '../vocabulary/force.ts';
import { OPENER } from '../vocabulary/ignorable.ts';
import { keysIn, type Token, tokensOf } from './tokens.ts';

export interface Repeat {
  provision: Sentence;
  /** The statement's citations that are no words of the provision, and so must name it. */
  skipped: Span[];
}

/** A citation, and a row's number or label, may be left unmatched, but only whole. */
interface Piece {
  keys: string[];
  optional?: Span;
}

const LEAST_SHARE = 0.8;

/** `continued` is the provision that the statement before rests on. It has given that provision's subject. */
export function repeatsOf(statement: Statement, provisions: Sentence[], continued?: Sentence): Repeat[] {
  if (statement.role === 'opening' && statement.kind !== 'lead-in') return [];
  const optional = [...statement.citations, ...statement.phrases.slice(0, statement.kind === 'row' ? 2 : 0)];
  const needed = phrasesOf(statement).flatMap(({ terms }) =>
    terms.filter((term) => !term.figure && !optional.some((span) => startsIn(span, term))),
  );
  // Most are ruled out by a glance at their terms. Where two lines join, a pair or two is new.
  const hasTerms = (provision: Sentence) =>
    shareIn(needed, allTermsOf(provision)) >= LEAST_SHARE || needed.length < 4;
  const close = provisions.filter((each) => hasTerms(each) && isWhole(each));
  const said =
    close.length > 0 ? phrasesOf(statement).flatMap((phrase) => tokensOf(statement.text, phrase)) : [];
  return close.flatMap((provision) => {
    const spelt = phrasesOf(provision)
      .map((phrase) => ({ phrase, keys: keysIn(provision, [phrase]) }))
      .filter(({ keys }) => keys.length > 0);
    const phrases = spelt.map(({ phrase }) => phrase);
    const pieces = piecesOf(statement, said, provision);
    // It may open with the words of what governs the provision.
    const governors = provision.governors.map((each) => keysIn(each, phrasesOf(each)));
    const openings = governors.map((_, i) => governors.slice(i).flat());
    for (const first of phrases.keys()) {
      if (!mayStartAt(provision, phrases, first, provision === continued)) continue;
      const own = spelt.slice(first).map(({ keys }) => keys);
      for (const opening of first === 0 ? [[], ...openings] : [[]]) {
        const { length, skipped } = matchOf(pieces, opening.concat(...own));
        let left = length - opening.length;
        const end = 1 + spelt.findIndex(({ keys }, i) => i >= first && (left -= keys.length) <= 0);
        if (left === 0 && mayEndAt(provision, phrases, end)) return { provision, skipped };
      }
    }
    return [];
  });
}

const phrasesOf = ({ text, phrases }: Sentence): Phrase[] =>
  phrases.filter((phrase) => !OPENER.test(textOf(text, phrase)));

function piecesOf(statement: Statement, said: Token[], provision: Sentence): Piece[] {
  const { text, kind, phrases, citations, claims } = statement;
  const theirs = new Set(kind === 'row' ? keysIn(provision) : []);
  // A row's label is its header, as long as it is made of the provision's words.
  const labels = phrases.slice(0, kind === 'row' ? 2 : 0).filter((cell) => {
    const keys = keysIn(statement, [cell]);
    return claims.includes(cell)
      ? keys.length <= 6 && keys.every((key) => theirs.has(key)) && cell.figures.length === 0
      : /^\d+\.?$/.test(textOf(text, cell));
  });
  const spans = [...citations, ...labels];
  const pieces = new Map<Span, Piece>();
  for (const token of said) {
    const optional = spans.find((span) => startsIn(span, token));
    if (!pieces.get(optional ?? token)?.keys.push(token.key))
      pieces.set(optional ?? token, { keys: [token.key], optional });
  }
  return [...pieces.values()];
}

/** How many of `keys` the pieces spell out from their start. None if they hold anything else. */
function matchOf(pieces: Piece[], keys: string[]): { length: number; skipped: Span[] } {
  const match = { length: 0, skipped: [] as Span[] };
  for (const piece of pieces) {
    if (piece.keys.every((key, i) => key === keys[match.length + i])) match.length += piece.keys.length;
    else if (piece.optional) match.skipped.push(piece.optional);
    else return { ...match, length: 0 };
  }
  return match;
}

/** Not a piece of an overlong sentence, nor one that the passage's end has cut. */
function isWhole({ text, start, end, kind }: Sentence): boolean {
  const isInside = (at: number) =>
    /^[\p{L}\p{N}，,、] ?[\p{L}\p{N}]/u.test(text.slice(Math.max(0, at - 1), at && at + 2));
  const isCut =
    end === text.length &&
    kind === 'prose' &&
    /。\n?$/.test(text.slice(0, start).slice(-2)) &&
    !/[。；;.！？”）)]/.test(text.slice(-1));
  return kind !== 'header' && !isCut && !isInside(start - Number(text[start - 1] === ' ')) && !isInside(end);
}

/** After a semicolon, a rule stands alone if it has its own subject, and no condition came before it. */
function mayStartAt(
  { text, kind }: Sentence,
  phrases: Phrase[],
  first: number,
  isContinued: boolean,
): boolean {
  if (first === 0) return true;
  const words = phrases.slice(0, first + 1).map((phrase) => textOf(text, phrase).trim());
  const own = words.at(-1) ?? '';
  if (kind !== 'prose' || !/[；;]$/.test(words.at(-2) ?? '') || NO_SUBJECT.test(own)) return false;
  return isContinued
    ? NARROWS.test(own)
    : own.search(MODAL) > 2 && !words.some((each) => NARROWS.test(each) || /[:：]$/.test(each));
}

/** A further duty may be left out, and so may the next rules, unless they narrow what was said. */
function mayEndAt(provision: Sentence, phrases: Phrase[], end: number): boolean {
  const wordsOf = (some: Phrase[]) => some.map((phrase) => textOf(provision.text, phrase)).join('');
  const [said, rest] = [wordsOf(phrases.slice(0, end)), phrases.slice(end)];
  if (rest.length === 0) return true;
  const isApart = /[；;]$/.test(said) || (FURTHER.test(wordsOf(rest)) && !ON_TERMS.test(wordsOf(phrases)));
  // A later case with a penalty of its own adds to the rule. Any other may be its exception.
  const isFurtherCase = (phrase: Phrase) => {
    const rule = ruleOf(provision, phrase);
    return rule.every((each) => rest.includes(each)) && PENALTY.test(wordsOf(rule));
  };
  const narrows = (phrase: Phrase) =>
    PROVISO.test(wordsOf([phrase])) || (NARROWS.test(wordsOf([phrase])) && !isFurtherCase(phrase));
  return (
    provision.kind === 'prose' && isApart && (MODAL.test(said) || PENALTY.test(said)) && !rest.some(narrows)
  );
}
