// Whether the closest sentence is close enough to be shown as the one that a statement rests on.
import type { Concordance } from './concordance.ts';
import type { Linked } from './link.ts';
import { inheritedTerms, type Phrase } from './sentence.ts';
import { startingIn, textOf } from './spans.ts';
import { keysOf, shareFound, wordCount } from './terms.ts';

const LEAST_SHARE = 0.4;

const DUTY = /应当|必须|[须应](?![急用对])|还[需要]|不得|禁止|\b(?:must|shall|required to)\b/i;
const LEAST_DUTY_WORDS = 3;
const LEAST_DUTY_SHARE = 0.2;

export function isClose({ statement, sources, terms, links }: Linked, { holds }: Concordance): boolean {
  const inLinks = keysOf(links.flatMap((sentence) => [...sentence.terms, ...inheritedTerms(sentence)]));
  const inSources = (key: string) => sources.some((n) => holds(n, key));
  // A made-up duty is easily hidden behind a true one, whose words would carry the whole statement.
  const addsDuty = (phrase: Phrase) => {
    const own = startingIn(phrase, terms);
    const isDuty = wordCount(own) >= LEAST_DUTY_WORDS && DUTY.test(textOf(statement.text, phrase));
    return isDuty && shareFound(own, inSources) < LEAST_DUTY_SHARE;
  };
  if (links.length === 0 || statement.claims.some(addsDuty)) return false;
  return (shareFound(terms, (key) => inLinks.has(key)) + shareFound(terms, inSources)) / 2 >= LEAST_SHARE;
}
