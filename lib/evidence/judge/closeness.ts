// Whether the closest provision is close enough to be shown as the one that a statement rests on.
import type { Linked, Linking } from '../link/index.ts';
import { isValue } from '../read/figures/figure.ts';
import type { Span } from '../read/plain/plain.ts';
import { allTermsOf } from '../read/sentence.ts';
import { matchesIn, startingIn } from '../read/spans.ts';
import { isChinese, keysOf, sizeOf, type Term } from '../read/terms.ts';
import { DUTY } from '../vocabulary/force.ts';

/** A citation already says where to look, so less is asked of the words. */
const LEAST_SHARE = { cited: 0.2, uncited: 0.35 };
/** A few words in other terms are much of a short statement, so more is asked of a long one. */
const OF_A_LONG_ONE = { share: 0.8, lessWords: 5, atMost: 0.65 };
/** A made-up phrase is easily hidden in a true statement, whose words would carry the whole. */
const MADE_UP = { words: 6, wordsOfDuty: 3, share: 0.3, besideWords: 4 };

export function isClose(
  { statement, links, terms, sources, cited }: Linked,
  { concordance, question }: Linking,
): boolean {
  const theirs = links.flatMap(({ provision }) => allTermsOf(provision));
  const inLinks = keysOf(theirs);
  const facts = new Set(theirs.flatMap(({ figure }) => (figure && isValue(figure) ? figure.states : [])));
  const isKnown = ({ key, figure }: Term) =>
    inLinks.has(key) ||
    figure?.needs.some(([fact = '']) => facts.has(fact)) ||
    sources.some((n) => concordance.held[n - 1]?.has(key));
  const known = terms.filter(isKnown);
  const size = sizeOf(terms);
  // A paraphrase keeps single characters where it breaks their pairs.
  const characters = (some: Term[]) => new Set(some.filter(isChinese).flatMap(({ key }) => key.split('')));
  const [mine, held] = [[...characters(terms)], characters(theirs)];
  const byCharacter = mine.filter((each) => held.has(each)).length / (mine.length || 1);
  const byTerm = sizeOf(known) / (size || 1);
  const least = Math.max(
    cited.length > 0 ? LEAST_SHARE.cited : LEAST_SHARE.uncited,
    Math.min(OF_A_LONG_ONE.atMost, OF_A_LONG_ONE.share - OF_A_LONG_ONE.lessWords / size),
  );
  if (links.length === 0 || (byTerm + Math.max(byTerm, byCharacter)) / 2 < least) return false;

  const familiar = keysOf([...known, ...question.statements.flatMap((each) => each.terms)]);
  const isNew = (span: Span, leastWords: number) => {
    const own = startingIn(span, terms);
    return (
      sizeOf(own) >= leastWords &&
      sizeOf(own.filter(({ key }) => familiar.has(key))) < MADE_UP.share * sizeOf(own)
    );
  };
  const duties = statement.claims.flatMap((phrase) =>
    matchesIn(statement.text, phrase, DUTY).map(({ end }) => ({ start: end, end: phrase.end })),
  );
  const hasNewPhrase =
    sizeOf(known) >= MADE_UP.besideWords && statement.claims.some((phrase) => isNew(phrase, MADE_UP.words));
  return !hasNewPhrase && !duties.some((duty) => isNew(duty, MADE_UP.wordsOfDuty));
}
