// The words that say whether a thing must, may or must not be done.
import type { Span } from '../plain/plain.ts';
import { withoutBounds } from './bounds.ts';
import type { PhraseIn } from './echoes.ts';
import { matchesIn, textOf } from './spans.ts';

export type Force = 'exempt' | 'forbid' | 'must' | 'may' | 'able' | 'not';

export interface ForceWord extends Span {
  force: Force;
}

/** The first that matches wins, so those that hold another come first. */
const WORDS: [Force, string][] = [
  [
    'exempt',
    String.raw`无[需须]|不[必用]|不需要?|可以?不|\b(?:need not|(?:not|\w+n['’]t) (?:be )?(?:required|obliged|obligated|have|need) to)\b`,
  ],
  [
    'forbid',
    String.raw`不得|禁止|严禁|不准|不允许|不可以?(?!抗|[或避])|不能够?|不应[当该]?|无权|\b(?:(?:must|shall|may|should|can) ?(?:not|never)|(?:can|mustn|shouldn)['’]t|(?:is|are) not to|not (?:be )?(?:allowed|permitted)|prohibited|forbidden)\b`,
  ],
  [
    'must',
    String.raw`应[当该]|必须|(?<![相适对供反响效感回答])应(?![急用对聘诉])|须|\b(?:must|shall|required to|ha(?:s|ve) to|obliged to)\b`,
  ],
  [
    'may',
    String.raw`可以|允许|(?<![许认])可(?![能靠见行疑燃])|\b(?:may(?! \d)|can|(?:allowed|permitted) to)\b`,
  ],
  ['able', '有权|(?<![功性可职智节动才技效])能够?(?![力源量耗效否])'],
  [
    'not',
    String.raw`不予|不(?![同仅但过论管断良当动时久少错])|未(?!来|成年)|没有|无(?![论线])|\b(?:not(?! only)|no(?!\.)|never)\b|n['’]t\b`,
  ],
];
const PATTERN = new RegExp(WORDS.map(([, words]) => `(${words})`).join('|'), 'gi');

/** A list item that has no such word takes the one that ends its lead-in: "The system must: (a) …". */
export function forceWordsOf({ sentence: { text, leadIn, phrases }, phrase }: PhraseIn): ForceWord[] {
  const own = forceWordsIn(text, phrase);
  const opener = leadIn?.phrases.at(-1);
  if (own.length > 0 || !opener || phrase !== phrases[0]) return own;
  return forceWordsIn(text, opener).filter(({ end }) => !/\p{L}/u.test(text.slice(end, opener.end)));
}

function forceWordsIn(text: string, span: Span): ForceWord[] {
  const words = withoutBounds(textOf(text, span));
  return matchesIn(words, { start: 0, end: words.length }, PATTERN).flatMap(({ start, end, match }) => {
    const [force] = WORDS.find((_, i) => match[i + 1] !== undefined) ?? [];
    return force ? { force, start: span.start + start, end: span.start + end } : [];
  });
}
