import type { Span } from '../plain/plain.ts';
import { readAnswer, type Statement } from '../statements/answer.ts';
import { citedBy, sourcesOf } from '../statements/citing.ts';
import { isClose } from '../statements/closeness.ts';
import { concordanceOf } from '../statements/concordance.ts';
import { readLibrary } from '../statements/library.ts';
import { MAX_WORK } from '../statements/limits.ts';
import { link, type Linked, workOf } from '../statements/link.ts';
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
  const canCompare = library.comparable && library.hasText;
  let work = 0;
  const statements = answer.statements.map((statement) => {
    const linked =
      canCompare && work <= MAX_WORK
        ? link(statement, sourcesOf(statement, sources.length), concordance)
        : undefined;
    work += linked ? workOf(linked) : 0;
    return {
      ...plain.rawSpan(statement),
      ...(linked ? judge(linked, materials) : judgeAlone(statement, materials)),
    };
  });
  return {
    marks: answer.marks.map((mark) => ({ ...plain.rawSpan(mark), sources: citedBy([mark], sources.length) })),
    marksFromZero: answer.marks.some(({ fromZero }) => fromZero),
    statements,
    complete: answer.allStatementsRead && library.comparable && work <= MAX_WORK,
    ...warningsOn(answer, library),
  };
}

type Judgement = Omit<CheckedStatement, keyof Span>;

function judge(linked: Linked, materials: Materials): Judgement {
  const { answer, concordance, isInSources } = materials;
  // A source cannot contradict its own words, whatever else it says.
  const verbatim = isVerbatim(linked);
  const finding = verbatim ? checkMissing({ ...linked, values: [] }, materials) : compare(linked, materials);
  const { statement, terms } = linked;
  const isClaim = !statement.opens && sizeOf(terms) >= LEAST_WORDS;
  // "10 years [2]" is too short to be doubted, but its mark says where to look.
  const isCitedFigure = !statement.opens && statement.marks.length > 0 && terms.some(({ figure }) => figure);
  const isAlike = () =>
    !linked.foreign && isClose(linked, concordance, answer.asked) && !namesOtherParty(linked, isInSources);
  const close = (isClaim || isCitedFigure) && (verbatim || isAlike());
  const links = linksOf(linked, close ? linked.links : [], finding, materials);
  if (finding) return differs(finding, links, materials);
  return { verdict: close ? 'linked' : isClaim && !linked.foreign ? 'not_found' : 'not_checked', links };
}

function compare(linked: Linked, materials: Materials): Finding | undefined {
  const compared = { ...linked, values: valuesOf(linked, materials.concordance) };
  return firstOf(CHECKS, (check) => check(compared, materials));
}

/** A statement that cannot be compared still has its figures looked up. */
function judgeAlone(statement: Statement, materials: Materials): Judgement {
  const finding = checkMissing({ statement, values: [] }, materials);
  return finding ? differs(finding, [], materials) : { verdict: 'not_checked', links: [] };
}

function differs({ problem, message, conflict }: Finding, links: Link[], { answer }: Materials): Judgement {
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
