import { type Cited, citedIn, covers, isFrom } from '../../link/cited.ts';
import { isByNumber, type Linking } from '../../link/index.ts';
import { allTermsOf, leadInOf, type Sentence } from '../../read/sentence.ts';
import type { Source } from '../../read/sources.ts';
import { startingIn, textOf } from '../../read/spans.ts';
import { lettersOf, shareIn, wordCount } from '../../read/terms.ts';
import { nameOf } from '../../read/titles.ts';
import { type Compared, firstOf, type Objection, type Rule, shown } from '../rule.ts';

const LEAST = { words: 4, share: 0.5, lead: 0.3 };
const MAX_CLAUSE_CHARS = 1000;

/** The statement's words stand in another provision than the one that it cites, be it by a mark, a clause or a title. */
export const citation: Rule = (compared, linking) => {
  const { statement, cited } = compared;
  const own = citedIn(statement, cited);
  const dangling = own.find(({ mark, sources }) => mark?.label && sources?.length === 0);
  if (dangling)
    return {
      problem: 'mark',
      message: `No source is ${shown(linking.answer.plain, dangling.name)}.`,
      conflict: dangling.name,
    };

  const hasClause = ({ clauses }: Cited) => clauses.length > 0;
  // 第十条规定： cites for the lines below it.
  const clauses = (own.some(hasClause) ? own : citedIn(leadInOf(statement) ?? statement, cited)).filter(
    hasClause,
  );
  // A title is a citation only in a frame, such as 根据…. Otherwise the statement may just speak of it.
  const titles = own.filter(
    (each) =>
      !hasClause(each) &&
      !each.mark &&
      each.sources?.length &&
      each.end - each.start > each.name.end - each.name.start,
  );
  return firstOf([own.filter(isByNumber), clauses, titles], (group) => misplaced(group, compared, linking));
};

function misplaced(
  group: Cited[],
  compared: Compared,
  { library: { sources }, answer }: Linking,
): Objection | undefined {
  const [first] = group;
  // A mark that points nowhere is warned of, and a draft's own numbering names no clause.
  if (!first || group.some((each) => !each.sources || each.sources.length + each.documents.length === 0))
    return undefined;
  const sentence = closerOutside(compared, (provision) =>
    group.some((each) => covers(each, provision, sources)),
  );
  const source = sentence && sources[sentence.source - 1];
  if (!sentence || !source || refersTo(group, sentence, source)) return undefined;

  const isOtherDocument =
    first.documents.length > 0 && !first.documents.some((each) => isFrom(source, each, sources));
  // A source with no title may be the document that is meant.
  if (isOtherDocument && !source.title && !nameOf(source)) return undefined;
  const [clause] = isOtherDocument || isByNumber(first) ? [] : sentence.clauses;
  return {
    problem: isOtherDocument ? 'document' : 'mark',
    message: `These words are in source ${source.n}${clause ? `, clause ${clause}` : ''}, not in ${shown(answer.plain, first.name)}.`,
    conflict: first.name,
    against: { sentence },
  };
}

/** The provision that the statement plainly rests on, if that is none of those that it cites. */
function closerOutside(
  { terms, values, near, anywhere, repeats, state }: Compared,
  isCited: (provision: Sentence) => boolean,
): Sentence | undefined {
  const inside = [...near, ...anywhere].filter(isCited);
  if (repeats.length > 0)
    return repeats.some(({ provision }) => isCited(provision)) ? undefined : repeats[0]?.provision;
  if (state === 'foreign') return undefined;
  const [best] = anywhere;
  if (!best || isCited(best)) return undefined;
  const [share, shareInside] = [shareIn(terms, allTermsOf(best)), shareIn(terms, inside.flatMap(allTermsOf))];
  // Neighbouring clauses share most words, so their figures tell them apart.
  const hasItsValues =
    values.length > 0 &&
    values.every(
      ({ same }) =>
        same.some(({ sentence }) => sentence === best) && !same.some(({ sentence }) => isCited(sentence)),
    );
  const isCloser = hasItsValues
    ? share > shareInside
    : share > shareInside + LEAST.lead && wordCount(terms) >= LEAST.words;
  return isCloser && share >= LEAST.share ? best : undefined;
}

/** A clause that refers to the one named may be what the statement repeats. */
function refersTo(group: Cited[], provision: Sentence, { provisions }: Source): boolean {
  const around = { start: provision.start - MAX_CLAUSE_CHARS, end: provision.end + MAX_CLAUSE_CHARS };
  const phrases = startingIn(around, provisions)
    .filter(({ clauses }) => clauses.join() === provision.clauses.join())
    .flatMap((each) => each.phrases);
  const facts = new Set(phrases.flatMap(({ figures }) => figures.flatMap(({ states }) => states)));
  const words = lettersOf(phrases.map((each) => textOf(provision.text, each)).join(''));
  return group.some(
    ({ clauses, documents, mark }) =>
      !mark &&
      (clauses.some((clause) => facts.has(`clause ${clause}`)) ||
        documents.some(
          ({ fact = '', title }) => facts.has(fact) || (title && words.includes(lettersOf(title))),
        )),
  );
}
