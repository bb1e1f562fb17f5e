import type { Span } from '../plain/plain.ts';
import type { Statement } from '../statements/answer.ts';
import { matchesIn, startingIn, startsIn, textOf } from '../statements/spans.ts';
import { isChinese } from '../statements/terms.ts';
import { lettersOf } from '../statements/wording.ts';
import { type Check, firstOf, shown } from './check.ts';

const QUOTED = /“[^“”]+”|「[^「」]+」|『[^『』]+』|"[^"]+"/g;
const GIVEN_AS_TEXT =
  /规定|写明|写道|写着|载明|指出|明确|要求|原文|表述|措辞|条文|所称|定义|[条款项》][：:，,]?\s*$|\b(?:stat(?:es?|ed|ing)|says?|reads?|provid(?:es|ing)|requires?|specif(?:ies|y)|defines?|stipulates?|mandates?|words|wording|according to|quot\w+)\b/i;
// What the answer makes up as an example, or puts in somebody's mouth.
const OWN_WORDS =
  /(?:例如|比如|如|俗称|通常所说的|所谓的?|理解为|相当于|并非|不是|而非|没有|未)[^“"「]{0,4}$|\b(?:e\.g\.|for example|such as|like|so-called|not)[^“"]{0,12}$/i;
// Shorter ones are terms, or scare quotes.
const LEAST = { characters: 7, words: 4 };
// A quotation may leave words out, and may spell a figure in another way.
const OMISSION = /[，；。：、,;:…\ufffc]|\.{3}|\[[^\]]*\]|（[^）]*）/;

/** Words given as the text's own that no source holds. */
export const checkQuotation: Check = (
  { statement, sources, links: [closest] },
  { answer, concordance, isInSources },
) =>
  firstOf(matchesIn(statement.text, statement, QUOTED), (quoted) => {
    const chinese = startingIn(quoted, statement.terms).some(isChinese);
    const words = textOf(statement.text, quoted);
    const isLong = chinese
      ? lettersOf(words).length >= LEAST.characters
      : words.split(' ').length >= LEAST.words;
    const isTranslation = !sources.some((n) => concordance.speaks(n, chinese));
    if (!isLong || isTranslation || !isGivenAsText(statement, quoted)) return undefined;
    if (
      lettersOf(answer.question).includes(lettersOf(words)) ||
      piecesOf(statement, quoted).every(isInSources)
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

function isGivenAsText({ text, start, claims, leadIn, marks, figures }: Statement, quoted: Span): boolean {
  const before = text.slice(start, quoted.start);
  if (OWN_WORDS.test(before) || !claims.some((phrase) => startsIn(phrase, quoted))) return false;
  const isCited = marks.length > 0 || figures.some(({ kind }) => kind === 'clause');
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
