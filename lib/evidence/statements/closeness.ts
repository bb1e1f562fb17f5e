// Whether the closest sentence is close enough to be shown as the one that a statement rests on.
import type { Span } from '../plain/plain.ts';
import type { Concordance } from './concordance.ts';
import type { Linked } from './link.ts';
import { allTermsOf, type Phrase } from './sentence.ts';
import { matchesIn, startingIn } from './spans.ts';
import { keysOf, sizeOf } from './terms.ts';

const LEAST_SHARE = 0.5;
// Two words in other terms are much of a short statement, so less is asked of it.
const FEW_WORDS = 2.5;
const LEAST_SHARE_OF_FEW = 0.35;

// A made-up phrase is easily hidden in a true statement, whose words would carry the whole.
const LEAST_NEW_WORDS = { phrase: 5, duty: 3 };
const LEAST_SHARE_OF_PHRASE = 0.3;
const DUTY = /应当|必须|[须应](?![急用对])|还[需要]|不得|禁止|\b(?:must|shall|required to)\b/gi;

/** `asked` are the terms of the question, which an answer may repeat. */
export function isClose(linked: Linked, { holds }: Concordance, asked: Set<string>): boolean {
  const { statement, sources, terms, links } = linked;
  const inLinks = keysOf(links.flatMap(allTermsOf));
  const inSources = terms.filter(({ key }) => sources.some((n) => holds(n, key)));
  const known = keysOf(inSources);
  const isNew = (span: Span, leastWords: number) => {
    const own = startingIn(span, terms);
    const found = own.filter(({ key }) => known.has(key) || asked.has(key));
    return sizeOf(own) >= leastWords && sizeOf(found) < LEAST_SHARE_OF_PHRASE * sizeOf(own);
  };
  const isMadeUp = (phrase: Phrase) => {
    const [duty] = matchesIn(statement.text, phrase, DUTY);
    if (!duty) return isNew(phrase, LEAST_NEW_WORDS.phrase);
    return [phrase, { start: duty.end, end: phrase.end }].some((span) => isNew(span, LEAST_NEW_WORDS.duty));
  };
  if (links.length === 0 || statement.claims.some(isMadeUp)) return false;

  const size = sizeOf(terms);
  const share = (sizeOf(terms.filter(({ key }) => inLinks.has(key))) + sizeOf(inSources)) / 2 / size;
  return share >= (size - sizeOf(inSources) <= FEW_WORDS ? LEAST_SHARE_OF_FEW : LEAST_SHARE);
}
