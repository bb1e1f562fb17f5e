// The second step: each statement to its closest provisions, aligned.
import { citationOf } from '../read/citations.ts';
import type { Reading } from '../read/index.ts';
import { MAX_WORK } from '../read/limits.ts';
import { allTermsOf, type Sentence } from '../read/sentence.ts';
import type { Library } from '../read/sources.ts';
import { startsIn } from '../read/spans.ts';
import type { Statement } from '../read/statements.ts';
import type { Term } from '../read/terms.ts';
import { type Cited, covers, resolve } from './cited.ts';
import { type Concordance, concordanceOf, shareOfChinese } from './concordance.ts';
import { type Differences, differencesOf } from './differences.ts';
import { chosen, nearest } from './nearest.ts';
import { type Repeat, repeatsOf } from './repeats.ts';

export interface Linked extends Differences {
  statement: Statement;
  /** Its own citations, then those of its headings and lead-ins. */
  cited: Cited[];
  /** The sources that its own marks name, or all if it has none. */
  sources: number[];
  /** The terms of what it claims, without the names of the texts that it cites. */
  terms: Term[];
  /** `foreign`: it is worded in another language than its sources. `skipped`: a limit was reached. */
  state: 'compared' | 'foreign' | 'skipped';
  /** The provisions of those sources that share most with it, closest first. */
  near: Sentence[];
  /** The same among all the sources, and among those that its words cite. */
  anywhere: Sentence[];
  /** Those of them whose own words it is. */
  repeats: Repeat[];
}

export interface Linking extends Reading {
  concordance: Concordance;
  /** The answer's marks, and its citations of a document's clause. */
  marks: Cited[];
  linked: Linked[];
}

// Of two provisions that are nearly as close, the one that the statement names is meant.
const NAMED_BONUS = 1.3;

export const isByNumber = ({ mark }: Cited): boolean => mark !== undefined && mark.label === undefined;

export function link(reading: Reading): Linking {
  const { answer, library } = reading;
  const concordance = concordanceOf(library, answer.statements);
  const citedBy = new Map<Sentence, Cited[]>();
  let work = 0;
  let continued: Sentence | undefined;
  const linked = answer.statements.map((statement): Linked => {
    const own = statement.citations.map((citation) => resolve(citation, library.sources));
    citedBy.set(statement, own);
    const cited = [...own, ...statement.governors.toReversed().flatMap((each) => citedBy.get(each) ?? [])];
    const numbered = own.filter(isByNumber);
    const marked = numbered.some(({ sources }) => !sources)
      ? []
      : numbered.flatMap(({ sources = [] }) => sources);
    const sources = library.sources
      .map(({ n }) => n)
      .filter((n) => marked.length === 0 || marked.includes(n));
    const terms = (statement.claims.length > 0 ? statement.claims : statement.phrases)
      .flatMap((phrase) => phrase.terms)
      .filter((term) => !own.some((citation) => startsIn(citation, term)));
    const unlinked = {
      statement,
      cited,
      sources,
      terms,
      near: [],
      anywhere: [],
      links: [],
      added: [],
      repeats: [],
    };
    if (library.read !== 'provisions' || work > MAX_WORK) return { ...unlinked, state: 'skipped' };
    const { closest, ...compared } = compare(unlinked, library, concordance);
    const provisions = [...new Set([...compared.near, ...compared.anywhere])];
    const cost = workOf(statement, provisions);
    work += Math.min(cost, MAX_WORK / 10);
    if (cost > MAX_WORK / 10) return { ...unlinked, state: 'skipped' };
    const differences = differencesOf(statement, closest);
    const repeats = repeatsOf(statement, provisions, continued);
    continued = closest[0];
    return { ...unlinked, ...compared, ...differences, repeats };
  });
  const named = [...citedBy.values()]
    .flat()
    .filter(
      ({ mark, documents, clauses, sources }) =>
        !mark && documents.length > 0 && clauses.length > 0 && sources?.length,
    );
  const marks = [...answer.marks.map((mark) => resolve(citationOf(mark), library.sources)), ...named].sort(
    (a, b) => a.name.start - b.name.start,
  );
  return { ...reading, concordance, marks, linked };
}

function compare(
  { statement, cited, sources, terms }: Omit<Linked, 'state'>,
  library: Library,
  concordance: Concordance,
) {
  const search = { statement, terms, library, concordance };
  const named = cited.filter((each) => !isByNumber(each) && each.clauses.length > 0 && each.sources?.length);
  const isNamed = (provision: Sentence) => named.some((each) => covers(each, provision, library.sources));
  const isMarked = ({ source }: Sentence) => sources.includes(source);
  const inMarked = nearest(search, isMarked);
  const inNamed = named.length > 0 ? nearest(search, isNamed) : [];
  const inAll = sources.length < library.sources.length ? nearest(search, () => true) : inMarked;
  const ranked = [
    ...inNamed
      .filter(({ provision }) => isMarked(provision))
      .map((each) => ({ ...each, score: NAMED_BONUS * each.score })),
    ...inMarked,
  ].sort((a, b) => b.score - a.score);
  const provisionsOf = (near: typeof ranked) => [...new Set(near.map(({ provision }) => provision))];

  const language = 3 * shareOfChinese(terms) > 1 ? 'chinese' : 'other';
  // A row that reads "NOx | 35 mg/km" is in the words of a Chinese source, though in none of its characters.
  const isHeld = ({ key, figure }: Term) => figure ?? concordance.byKey.get(key)?.length;
  const isForeign = !sources.some((n) => concordance.languages[n - 1]?.[language]) && !terms.every(isHeld);
  return {
    state: isForeign ? ('foreign' as const) : ('compared' as const),
    near: provisionsOf(ranked),
    anywhere: provisionsOf([...inAll, ...inNamed]),
    closest: isForeign ? [] : chosen(ranked, search),
  };
}

/** About how many terms the later steps will look at for a statement. */
function workOf({ terms, phrases, figures }: Statement, provisions: Sentence[]): number {
  const theirs = provisions.reduce((sum, each) => sum + terms.length + allTermsOf(each).length, 0);
  const values = provisions.reduce((sum, each) => sum + each.figures.length, 0);
  return (phrases.length + figures.length) * theirs + figures.length ** 2 * values;
}
