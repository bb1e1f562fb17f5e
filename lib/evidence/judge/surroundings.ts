// The rest of the rule in which a stance stands: its conditions, its exceptions and its outcome.
import { leadInOf, type Phrase, ruleOf, type Sentence } from '../read/sentence.ts';
import { textOf } from '../read/spans.ts';
import type { Term } from '../read/terms.ts';
import { EXCEPTION, IF, PENALTY, REQUEST } from '../vocabulary/force.ts';
import { withoutBounds } from './bounds.ts';
import { isBare, type Stance, stancesOf } from './force.ts';

interface Surroundings {
  /** Its phrase, without the word that gives the force. */
  own: string;
  /** Its phrase, after that word. */
  action: string;
  /** The lead-in, the earlier phrases, and `own`. */
  before: string;
  after: string;
  /** Whether its own phrase is a condition. */
  isCondition: boolean;
  /** The terms of the conditions before it. */
  conditions: Term[];
  /** The terms after it. */
  outcome: Term[];
  /** Whether it applies only to those who ask for something. */
  isOnRequest: boolean;
  hasException: boolean;
  hasPenalty: boolean;
}

/** `item` is the item of its list that is meant, if its sentence opens one. */
export function surroundingsOf({ sentence, phrase, word }: Stance, item?: Sentence): Surroundings {
  const [{ text }, leadIn] = [sentence, leadInOf(sentence)];
  const wordsOf = (phrases: Phrase[]) => withoutBounds(phrases.map((each) => textOf(text, each)).join(''));
  const isCondition = (each: Phrase) => IF.test(textOf(text, each));
  const isInherited = word !== undefined && word.start < phrase.start;
  const rule = ruleOf(sentence, phrase);
  const earlier = [...(leadIn && !isInherited ? leadIn.phrases : []), ...rule.slice(0, rule.indexOf(phrase))];
  const later = rule.slice(rule.indexOf(phrase) + 1);
  const cut = word && !isInherited ? word : { start: phrase.start, end: phrase.start };
  // In 应不起火、不爆炸, the second "not" is of another action.
  const [action = ''] = withoutBounds(text.slice(cut.end, phrase.end)).split('、不');
  const own = `${withoutBounds(text.slice(phrase.start, cut.start))} ${action}`;
  // The "only" of a phrase that lays down a rule of its own belongs to that rule.
  const qualifiers = [...earlier, ...later].filter(
    (each) => isCondition(each) || stancesOf({ sentence, phrase: each }).every(isBare),
  );
  return {
    own,
    action,
    before: wordsOf([...(item?.phrases ?? []), ...earlier]) + own,
    after: wordsOf(later),
    isCondition: isCondition(phrase),
    conditions: earlier.filter(isCondition).flatMap(({ terms }) => terms),
    outcome: later.flatMap(({ terms }) => terms),
    isOnRequest: REQUEST.test(wordsOf(earlier.filter(isCondition))),
    hasException: EXCEPTION.test(own + wordsOf(qualifiers)),
    hasPenalty: PENALTY.test(wordsOf([...earlier, phrase, ...later])),
  };
}
