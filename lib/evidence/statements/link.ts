import type { Statement } from './answer.ts';
import type { Concordance } from './concordance.ts';
import { isName, isValue } from './kinds.ts';
import { allTermsOf, type PhraseIn, type Sentence } from './sentence.ts';
import { matchesIn, startsIn } from './spans.ts';
import { isChinese, keySet, keysOf, type Term, wordCount } from './terms.ts';

export interface Linked {
  statement: Statement;
  /** The sources that it cites, or all if it cites none. */
  sources: number[];
  /** The terms of what it claims, without the names of the texts that it cites. */
  terms: Term[];
  /** Whether it is worded in another language than its sources. */
  foreign: boolean;
  /** The sentences of those sources that share most with it, closest first. */
  near: Sentence[];
  /** Their phrases that share a term with it. */
  nearPhrases: PhraseIn[];
  /** The closest sentence, and a second if that adds much. */
  links: Sentence[];
}

export const TITLE = /《((?:[^《》\n]|《[^《》\n]{1,60}》){1,100})》/g;

const MAX_NEAR = 8;
const MAX_PHRASES = 16;
// Bounds the work for one statement. The rarest terms, which say most, are looked up first.
const MAX_LOOKUPS = 1500;
// Both are shares of the closest sentence's score.
const LEAST_NEAR_SCORE = 0.12;
const LEAST_SECOND_GAIN = 0.12;
const INHERITED = 0.5;

export function link(statement: Statement, sources: number[], concordance: Concordance): Linked {
  const titles = matchesIn(statement.text, statement, TITLE);
  const terms = statement.claims
    .flatMap((phrase) => phrase.terms)
    .filter(
      (term) => !(term.figure && isName(term.figure)) && !titles.some((title) => startsIn(title, term)),
    );
  const chinese = 3 * wordCount(terms.filter(isChinese)) > wordCount(terms);
  // A row that reads "NOx | 35 mg/km" is in the words of a Chinese source, though in none of its characters.
  const isHeld = ({ key, figure }: Term) => figure || sources.some((n) => concordance.holds(n, key));
  const foreign = !sources.some((n) => concordance.speaks(n, chinese)) && !terms.every(isHeld);
  const keys = keysOf(terms);
  const found = withRows(nearest([...keys], new Set(sources), concordance), statement, concordance);
  const { near, links } = choose(found, [...keys], concordance);
  const nearPhrases = near.flatMap((sentence) =>
    sentence.phrases
      .filter((phrase) => phrase.terms.some(({ key }) => keys.has(key)))
      .slice(0, MAX_PHRASES)
      .map((phrase) => ({ sentence, phrase })),
  );
  return { statement, sources, terms, foreign, near, nearPhrases, links };
}

function nearest(keys: string[], sources: Set<number>, { sentencesWith, weightOf }: Concordance): Sentence[] {
  const scores = new Map<Sentence, number>();
  let lookups = MAX_LOOKUPS;
  for (const key of keys.toSorted((a, b) => sentencesWith(a).length - sentencesWith(b).length)) {
    const weight = weightOf(key);
    const sentences = sentencesWith(key).slice(0, lookups);
    lookups -= sentences.length;
    for (const sentence of sentences) {
      if (sources.has(sentence.source)) scores.set(sentence, (scores.get(sentence) ?? 0) + weight);
    }
  }
  const ranked = [...scores].sort(([, a], [, b]) => b - a).slice(0, MAX_NEAR);
  const least = LEAST_NEAR_SCORE * (ranked[0]?.[1] ?? 0);
  return ranked.filter(([, score]) => score >= least).map(([sentence]) => sentence);
}

/** "NOx | 35 mg/km" shares its only word with a table's header, but rests on the row that has the number. */
function withRows(sentences: Sentence[], { claimed }: Statement, { placesOf }: Concordance): Sentence[] {
  const rowsUnder = (header: Sentence): Sentence[] => {
    const isOfTable = ({ row }: Sentence) => row?.table === header.row?.table && row?.isHeader === false;
    if (sentences.some(isOfTable)) return [];
    const places = claimed
      .slice(0, MAX_NEAR)
      .flatMap((figure) => (isValue(figure) && placesOf(figure)) || []);
    return places.map(({ sentence }) => sentence).filter(isOfTable);
  };
  const replaced = sentences.flatMap((sentence) => {
    const rows = sentence.row?.isHeader ? rowsUnder(sentence) : [];
    return rows.length > 0 ? rows : sentence;
  });
  return [...new Set(replaced)].slice(0, MAX_NEAR);
}

function choose(
  sentences: Sentence[],
  keys: string[],
  { weightOf }: Concordance,
): Pick<Linked, 'near' | 'links'> {
  const weigh = (some: string[]) => some.reduce((sum, key) => sum + weightOf(key), 0);
  const ranked = sentences
    .map((sentence) => {
      const [own, all] = [keySet(sentence.terms), keySet(allTermsOf(sentence))];
      const score =
        weigh(keys.filter((key) => own.has(key))) +
        INHERITED * weigh(keys.filter((key) => !own.has(key) && all.has(key)));
      return { sentence, own, score };
    })
    .sort((a, b) => b.score - a.score || a.own.size - b.own.size);
  const [first, ...others] = ranked;
  if (!first) return { near: [], links: [] };

  const left = keys.filter((key) => !first.own.has(key));
  const [second] = others
    .map(({ sentence, own }) => ({ sentence, gain: weigh(left.filter((key) => own.has(key))) }))
    .filter(({ gain }) => gain >= LEAST_SECOND_GAIN * first.score)
    .sort((a, b) => b.gain - a.gain);
  return {
    near: ranked.map(({ sentence }) => sentence),
    links: second ? [first.sentence, second.sentence] : [first.sentence],
  };
}

/** About how many terms the checks of a statement will look at: those near it, once for each phrase and figure. */
export function workOf({ statement, near }: Linked): number {
  const terms = near.reduce((sum, sentence) => sum + statement.terms.length + allTermsOf(sentence).length, 0);
  return (statement.phrases.length + statement.figures.length) * terms;
}
