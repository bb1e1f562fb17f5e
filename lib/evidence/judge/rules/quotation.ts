import type { Span } from '../../read/plain/plain.ts';
import { leadInOf } from '../../read/sentence.ts';
import { matchesIn, startingIn, startsIn, textOf } from '../../read/spans.ts';
import type { Statement } from '../../read/statements.ts';
import { isChinese, lettersOf } from '../../read/terms.ts';
import { GIVEN_AS_TEXT, OWN_WORDS } from '../../vocabulary/roles.ts';
import { firstOf, type Rule, shown } from '../rule.ts';

const QUOTED = /“[^“”]+”|「[^「」]+」|『[^『』]+』|"[^"]+"/g;
// Shorter ones are terms, or scare quotes.
const LEAST = { characters: 7, words: 4 };
// A quotation may leave words out, and may spell a figure in another way.
const OMISSION = /[，；。：、,;:…\ufffc]|\.{3}|\[[^\]]*\]|（[^）]*）/;

/** Words given as the text's own that no source holds. */
export const quotation: Rule = (
  { statement, sources, state, near: [closest] },
  { question, concordance, library },
) =>
  firstOf(matchesIn(statement.text, statement, QUOTED), (quoted) => {
    const chinese = startingIn(quoted, statement.terms).some(isChinese);
    const words = textOf(statement.text, quoted);
    const isLong = chinese
      ? lettersOf(words).length >= LEAST.characters
      : words.split(' ').length >= LEAST.words;
    const isTranslation = !sources.some((n) => concordance.languages[n - 1]?.[chinese ? 'chinese' : 'other']);
    if (state === 'skipped' || !isLong || isTranslation || !isGivenAsText(statement, quoted))
      return undefined;
    if (
      lettersOf(question.plain.text).includes(lettersOf(words)) ||
      piecesOf(statement, quoted).every((piece) => library.letters.includes(lettersOf(piece)))
    )
      return undefined;
    const instead = closest ? ` The closest sentence is in source ${closest.source}.` : '';
    return {
      problem: 'quotation',
      message: `No source has the words ${shown(statement, { start: quoted.start + 1, end: quoted.end - 1 })}.${instead}`,
      conflict: { start: quoted.start, end: quoted.end },
      against: closest && { sentence: closest },
    };
  });

function isGivenAsText(statement: Statement, quoted: Span): boolean {
  const [{ text, start, claims, citations }, leadIn] = [statement, leadInOf(statement)];
  const before = text.slice(start, quoted.start);
  if (OWN_WORDS.test(before) || !claims.some((phrase) => startsIn(phrase, quoted))) return false;
  const isCited = citations.some(({ mark, clauses }) => mark ?? clauses.length > 0);
  return (
    isCited ||
    GIVEN_AS_TEXT.test(before) ||
    (leadIn !== undefined && GIVEN_AS_TEXT.test(textOf(text, leadIn)))
  );
}

function piecesOf({ text, claimed }: Statement, quoted: Span): string[] {
  const figures = startingIn(quoted, claimed);
  return [...figures, undefined].flatMap((figure, i) =>
    text.slice(figures[i - 1]?.end ?? quoted.start, figure?.start ?? quoted.end).split(OMISSION),
  );
}
