import type { Span } from '../plain/plain.ts';
import { readAnswer, type Statement } from '../statements/answer.ts';
import { citedBy, sourcesOf } from '../statements/citing.ts';
import { isClose } from '../statements/closeness.ts';
import { concordanceOf } from '../statements/concordance.ts';
import { readLibrary } from '../statements/library.ts';
import { link, type Linked } from '../statements/link.ts';
import { namesOtherParty } from '../statements/parties.ts';
import { quoteOf } from '../statements/quote.ts';
import type { Sentence } from '../statements/sentence.ts';
import { keysOf, sizeOf } from '../statements/terms.ts';
import { valuesOf } from '../statements/values.ts';
import { isVerbatim } from '../statements/verbatim.ts';
import { wordingOf } from '../statements/wording.ts';
import { type Check, type Finding, firstOf, type Materials } from './check.ts';
import type { Checked, CheckedStatement, Link, ToCheck } from './checked.ts';
import { checkDirection } from './direction.ts';
import { checkDocument } from './document.ts';
import { checkFigure, checkMissing } from './figure.ts';
import { checkMark } from './mark.ts';
import { checkPolarity } from './polarity.ts';
import { checkQuotation } from './quotation.ts';
import { warningsOn } from './warnings.ts';

/** A statement gets the first problem that is found. */
const CHECKS: Check[] = [
  checkFigure,
  checkMark,
  checkDirection,
  checkPolarity,
  checkQuotation,
  checkDocument,
];

const MAX_LINKS = 2;
// "Yes." and "Two cases:" are too short to look for.
const LEAST_WORDS = 2;

/** Links each statement of an answer to the sources' closest sentences, and says where the two conflict. */
export function runChecks({ question, answer: plain, sources }: ToCheck): Checked {
  const answer = readAnswer(plain, question);
  const library = readLibrary(sources);
  const concordance = concordanceOf(library, answer.statements);
  const materials = { answer, library, concordance, isInSources: wordingOf(library) };
  return {
    marks: answer.marks.map((mark) => ({ ...plain.rawSpan(mark), sources: citedBy([mark], sources.length) })),
    marksFromZero: answer.marks.some(({ fromZero }) => fromZero),
    statements: answer.statements.map((statement) => ({
      ...plain.rawSpan(statement),
      ...judge(statement, materials),
    })),
    complete: answer.allStatementsRead && library.comparable,
    warnings: warningsOn(answer, library),
  };
}

function judge(statement: Statement, materials: Materials): Omit<CheckedStatement, keyof Span> {
  const { answer, library, concordance } = materials;
  const linked = link(statement, sourcesOf(statement, library.passages.length), concordance);
  const canCompare = library.comparable && library.hasText;
  const compared = { ...linked, values: canCompare ? valuesOf(linked, concordance) : [] };
  const verbatim = isVerbatim(linked);
  // A source cannot contradict its own words, whatever else it says.
  const checks = canCompare && !verbatim ? CHECKS : [checkMissing];
  const finding = firstOf(checks, (check) => check(compared, materials));
  const isClaim = canCompare && !statement.opens && !linked.foreign && sizeOf(linked.terms) >= LEAST_WORDS;
  const close =
    isClaim &&
    (verbatim ||
      (isClose(linked, concordance, answer.asked) && !namesOtherParty(linked, materials.isInSources)));
  const links = linksOf(linked, close ? linked.links : [], finding, materials);
  if (!finding) return { verdict: close ? 'linked' : isClaim ? 'not_found' : 'not_checked', links };
  const { problem, message, conflict } = finding;
  return { verdict: 'differs', problem, message, conflict: answer.plain.rawSpan(conflict), links };
}

function linksOf(
  { terms }: Linked,
  closest: Sentence[],
  finding: Finding | undefined,
  { library }: Materials,
): Link[] {
  const { against } = finding ?? {};
  const sentences = [...new Set(against ? [against.sentence, ...closest] : closest)].slice(0, MAX_LINKS);
  return sentences.flatMap((sentence) => {
    const plain = library.passages[sentence.source - 1]?.plain;
    if (!plain) return [];
    const conflict = sentence === against?.sentence ? against.conflict : undefined;
    const quote = { source: sentence.source, ...quoteOf(plain, sentence, keysOf(terms), conflict) };
    return conflict ? { ...quote, conflict: plain.rawSpan(conflict) } : quote;
  });
}
