import type { Span } from '../../read/plain/plain.ts';
import type { Phrase, PhraseIn } from '../../read/sentence.ts';
import { matchesIn, startingIn } from '../../read/spans.ts';
import { sharedWords, shareIn } from '../../read/terms.ts';
import { ACTOR, FORMAL, UNTELLING } from '../../vocabulary/parties.ts';
import { firstOf, nearPhrasesOf, type Rule, saysInstead } from '../rule.ts';

const LEAST_SHARE = 0.6;
// How much the rest of the two sentences counts, beside the task itself.
const SURROUNDINGS = 0.3;
const NEARLY = 0.85;

/** The provision gives the same task to another party. */
export const party: Rule = (compared, { library }) => {
  const { statement, terms } = compared;
  return firstOf(statement.claims, (phrase) => {
    const [actor] = actorsIn(statement.text, phrase);
    if (!actor || !(FORMAL.test(actor.name) || library.letters.includes(actor.name))) return undefined;
    const [task = [], rest = []] = [phrase.terms, terms].map((some) =>
      some.filter(({ start, end }) => end <= actor.start || start >= actor.end),
    );
    const places = nearPhrasesOf(compared)
      .map((place) => ({ ...place, words: sharedWords(task, place.phrase.terms) }))
      .filter(({ words }) => words >= 1)
      .map((place) => ({
        ...place,
        score: place.words + SURROUNDINGS * sharedWords(rest, place.sentence.terms),
      }))
      .sort((a, b) => b.score - a.score);
    const [best] = places;
    const other = best && whoActs(best);
    if (!best || !other || shareIn(rest, best.sentence.terms) < LEAST_SHARE) return undefined;
    // A provision that names both may well give each a part.
    if (shareIn(startingIn(actor, phrase.terms), best.sentence.terms) >= NEARLY) return undefined;
    const isOther = (place: PhraseIn) => !areSame(actor.name, whoActs(place)?.name ?? actor.name);
    return places.filter(({ score }) => score >= NEARLY * best.score).every(isOther)
      ? saysInstead('party', statement, actor, best.sentence, other)
      : undefined;
  });
};

function actorsIn(text: string, phrase: Phrase): (Span & { name: string })[] {
  return matchesIn(text, phrase, ACTOR).map(({ end, match: [, agent, subject] }) => {
    const name = agent ?? subject ?? '';
    return { start: end - name.length, end, name };
  });
}

/** The party of a phrase, or of the nearest one before it. */
function whoActs({ sentence: { text, phrases }, phrase }: PhraseIn) {
  const before = phrases.slice(0, phrases.indexOf(phrase) + 1);
  return before.flatMap((each) => actorsIn(text, each).slice(0, 1)).at(-1);
}

/** 交管部门 is short for 公安机关交通管理部门. */
function areSame(a: string, b: string): boolean {
  const [one = '', other = ''] = [a, b].map((name) => name.replace(UNTELLING, ''));
  const isShortFor = (short: string, long: string) =>
    short.split('').every((character) => long.includes(character));
  return isShortFor(one, other) || isShortFor(other, one);
}
