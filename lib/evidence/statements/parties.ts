// Who must act, and towards whom. A sentence that gives the same task to another party is not the one that a
// statement rests on.
import type { Span } from '../plain/plain.ts';
import type { Linked } from './link.ts';
import type { PhraseIn } from './sentence.ts';
import { matchesIn, textOf } from './spans.ts';
import { shareIn, sharedWords, type Term } from './terms.ts';

const NOUN =
  '(?<![或前后])者|人(?![民员身])|人员|企业|部门|机构|机关|单位|政府|公司|基金|法院|委员会|车主|海关|管理所|车管所';
const WORD = String.raw`(?![由向对在应须]|(?<![认许])可)[\u4e00-\u9fff、]`;
// 省级人民政府 + 生态环境主管部门 is one party, and so is 生产者、销售者.
const CHINESE = `(?:${WORD}){0,24}?(?:${NOUN})(?:(?:${WORD}){0,16}?(?:部门|机构|机关)|(?:[、和与及]|或者?)(?:${WORD}){1,6}?(?:${NOUN}))?`;
const ENGLISH = String.raw`(?:[a-z]+-[a-z]+ )?(?:[a-z]{3,20}(?:er|or|ant|ency)|NHTSA)s?(?: (?:and|or) [a-z]{3,20}(?:er|or)s?)?\b`;
const ARTICLE = '(?:the |an? |each |its )?';
// In 驾驶人将被罚款, somebody else acts.
const PASSIVE = '[当该以能会要]{0,2}(?:被(?!保险|告|许可)|受到|面临)';

const ROLES = {
  actor: [
    `(?<![理自事缘])由(?!于)(${CHINESE})`,
    String.raw`(?<=^[^\u4e00-\u9fff]{0,8}[而则]?)(${CHINESE})(?=(?:[\u4e00-\u9fff]{2,8}[后时前])?[还也则都均]?(?:应|必?须|需|要|负责|承担|有权|可|不得|[会将]|[在自于].{0,12}[日天月年]内)(?!${PASSIVE}))`,
    String.raw`\b(${ENGLISH}) (?=must|shall|may|(?:is|are) (?:required|responsible)|ha(?:s|ve) to)`,
    String.raw`(?<=(?:ed|de|nt|id) )by ${ARTICLE}(${ENGLISH})`,
  ],
  recipient: [
    `(?:(?<![方转导倾])向|(?<![申举情预])报(?![告废警])[送请经]?|通知|告知)(${CHINESE})`,
    String.raw`\b(?:to|notify) ${ARTICLE}(${ENGLISH})`,
  ],
};
const PATTERNS = Object.values(ROLES).map((patterns) => new RegExp(patterns.join('|'), 'gi'));
const [ACTOR] = PATTERNS;
const SUBJECT = new RegExp(`^(?:第.{1,8}条 )?(${CHINESE})`, 'g');
// A reader has words of their own for people and firms, such as 车主 for 机动车所有人, but hardly for these.
const FORMAL = /(?:者|部门|机构|机关|政府|法院|委员会)$|(?:turer|dealer|porter|butor|plier|nhtsa)$/;
const UNTELLING = /人民政府|主管|行政|[有相]关|当地|地方|以上|负责|部门|机关|[的各级、]/g;

const LEAST_TASK_WORDS = 1;
const LEAST_TASK_SHARE = 0.5;
// How much the rest of the two sentences counts, beside the task itself.
const SURROUNDINGS = 0.3;
const NEARLY = 0.85;
const MAX_PHRASES = 12;

interface Party extends Span {
  name: string;
}

/** Whether a statement names one party where the sources name another. */
export function namesOtherParty(
  { statement, terms, nearPhrases }: Linked,
  isInSources: (words: string) => boolean,
): boolean {
  return statement.claims.slice(0, MAX_PHRASES).some((phrase) =>
    PATTERNS.some((role) => {
      const [party] = partiesIn(statement.text, phrase, role);
      if (!party) return false;
      const apart = (some: Term[]) =>
        some.filter(({ start, end }) => end <= party.start || start >= party.end);
      const places = sameTask(apart(phrase.terms), apart(terms), nearPhrases);
      if (places.some((place) => mayBeMeant(party, place, role))) return false;
      const namesOthers = (place: PhraseIn) => {
        const parties =
          role === ACTOR ? whoActs(place, role) : partiesIn(place.sentence.text, place.phrase, role);
        return parties.length > 0 && !parties.some(({ name }) => areSame(party.name, name));
      };
      return (
        places.length > 0 && places.every(namesOthers) && (FORMAL.test(party.name) || isInSources(party.name))
      );
    }),
  );
}

/** Whether the source mentions a party where the patterns cannot tell its role. */
function mayBeMeant({ name }: Party, { sentence, phrase }: PhraseIn, role: RegExp): boolean {
  const mentions = (span: Span) => textOf(sentence.text, span).toLowerCase().includes(name);
  const isEnglish = /[a-z]/.test(name);
  if ((!isEnglish && role === ACTOR) || !mentions(sentence)) return false;
  const [named] = partiesIn(sentence.text, phrase, role);
  // English puts clauses and pronouns between a party and its verb.
  if (isEnglish) return !named || role !== ACTOR || mentions(phrase);
  // In 向主管部门认可的检验机构申请, the first party only describes the second.
  return named !== undefined && mentions({ start: named.end, end: phrase.end });
}

function partiesIn(text: string, span: Span, role: RegExp): Party[] {
  return matchesIn(text, span, role).map(({ start, end, match }) => {
    const name = match.slice(1).find(Boolean) ?? '';
    return { start, end, name: name.toLowerCase().replace(/s$/, '') };
  });
}

/** The phrase that is closest to a task, and any that is nearly as close. */
function sameTask(task: Term[], statement: Term[], places: PhraseIn[]): PhraseIn[] {
  const sentences = new Set(places.map(({ sentence }) => sentence));
  const around = new Map(Array.from(sentences, (each) => [each, sharedWords(statement, each.terms)]));
  const scored = places
    .map((place) => ({ place, words: sharedWords(task, place.phrase.terms) }))
    .filter(({ words }) => words >= LEAST_TASK_WORDS)
    .map(({ place, words }) => ({
      place,
      score: words + SURROUNDINGS * (around.get(place.sentence) ?? 0),
    }))
    .sort((a, b) => b.score - a.score);
  const [best] = scored;
  if (!best || shareIn(task, best.place.sentence.terms) < LEAST_TASK_SHARE) return [];
  return scored.filter(({ score }) => score >= NEARLY * best.score).map(({ place }) => place);
}

/** The party of a phrase, or of the nearest one before it, or the subject of its sentence. */
function whoActs({ sentence, phrase }: PhraseIn, role: RegExp): Party[] {
  const { text, phrases } = sentence;
  for (const each of phrases.slice(0, phrases.indexOf(phrase) + 1).reverse()) {
    const actors = partiesIn(text, each, role);
    if (actors.length > 0) return actors;
  }
  return partiesIn(text, sentence, SUBJECT);
}

/** 交管部门 is short for 公安机关交通管理部门. */
function areSame(a: string, b: string): boolean {
  if (/[a-z]/.test(a + b)) return a.includes(b) || b.includes(a);
  const [one = '', other = ''] = [a, b].map((name) => name.replace(UNTELLING, ''));
  const isShortFor = (short: string, long: string) =>
    Array.from(short).every((character) => long.includes(character));
  return isShortFor(one, other) || isShortFor(other, one);
}
