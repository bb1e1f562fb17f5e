// Who must act. A sentence that gives the same task to another party is not the one that a statement rests on.
import type { Span } from '../plain/plain.ts';
import type { Linked } from './link.ts';
import type { Phrase, Sentence } from './sentence.ts';
import { matchesIn, textOf } from './spans.ts';
import { keysOf, shareFound, wordCount } from './terms.ts';

const PARTY = String.raw`(?:(?![的由向对在应])[\u4e00-\u9fff]){1,18}?(?:(?<!或)者|人(?![民员身])|人员|企业|部门|机构|机关|单位|政府|公司|基金|法院|委员会|车主)`;
const WHOLE_PARTY = `(?:${PARTY}){1,3}`;
const ENGLISH_PARTY = String.raw`[a-z]{3,20}(?:er|or|ant|ency)|NHTSA`;
const ACTOR = new RegExp(
  [
    `(?<![理自事缘])由(?!于)(${WHOLE_PARTY})`,
    `(?<=^[^\\u4e00-\\u9fff]{0,8}[而则]?)(${WHOLE_PARTY})(?=[还也则都均]?(?:应|必?须|需|负责|承担|有权|可以|不得))`,
    String.raw`\b(${ENGLISH_PARTY})s? (?=must|shall|is required|are required|has to)`,
    String.raw`(?<=(?:ed|de|nt|id) )by (?:the|an?|each) (?:[\w-]+ )?(${ENGLISH_PARTY})s?\b`,
  ].join('|'),
  'gi',
);
const SUBJECT = new RegExp(`^(?:第.{1,8}条 )?(${WHOLE_PARTY})`);

const LEAST_TASK_WORDS = 2;
const LEAST_TASK_SHARE = 0.6;
const NEARLY = 0.1;

interface Actor extends Span {
  name: string;
}

/** Whether a statement gives a task to a party that the sources know, while they give it to another. */
export function namesOtherParty(
  { statement, near }: Linked,
  isInSources: (words: string) => boolean,
): boolean {
  return statement.claims.some((phrase) => {
    const actor = actorIn(statement.text, phrase);
    if (!actor) return false;
    const task = phrase.terms.filter(({ start, end }) => end <= actor.start || start >= actor.end);
    if (wordCount(task) < LEAST_TASK_WORDS) return false;
    const originals = near.flatMap((sentence) =>
      sentence.phrases.map((original) => {
        const keys = keysOf(original.terms);
        return { sentence, original, share: shareFound(task, (key) => keys.has(key)) };
      }),
    );
    const best = Math.max(LEAST_TASK_SHARE + NEARLY, ...originals.map(({ share }) => share));
    const names = originals
      .filter(({ share }) => share >= best - NEARLY)
      .map(({ sentence, original }) => whoActs(sentence, original));
    // A name that no source has may be the reader's word for the right party: 车主 for 机动车所有人.
    return (
      names.length > 0 && names.every((name) => name && !areSame(name, actor.name)) && isInSources(actor.name)
    );
  });
}

function actorIn(text: string, phrase: Phrase): Actor | undefined {
  const [found] = matchesIn(text, phrase, ACTOR);
  const name = found?.match.slice(1).find(Boolean);
  return found && name ? { start: found.start, end: found.end, name: name.toLowerCase() } : undefined;
}

/** The party of a phrase, or of the nearest one before it, or the subject of its sentence. Undefined if it may be several. */
function whoActs(sentence: Sentence, phrase: Phrase): string | undefined {
  const { text, phrases } = sentence;
  const actor = phrases
    .slice(0, phrases.indexOf(phrase) + 1)
    .map((each) => actorIn(text, each))
    .findLast(Boolean);
  const subject = actor ? undefined : SUBJECT.exec(textOf(text, sentence));
  const end = actor?.end ?? sentence.start + (subject?.[0].length ?? 0);
  const isOneOfSeveral =
    /^(?:[、和或及与]|会同|以及)/.test(text.slice(end, end + 2)) ||
    /\b(?:and|or) (?:\w+ )?$/.test(text.slice(sentence.start, actor?.start ?? 0));
  return isOneOfSeveral ? undefined : (actor?.name ?? subject?.[1]);
}

/** 交管部门 is short for 公安机关交通管理部门. */
function areSame(a: string, b: string): boolean {
  const [short = '', long = ''] = [a, b].sort((x, y) => x.length - y.length);
  return (
    long.includes(short) ||
    (/[\u4e00-\u9fff]/.test(short) && Array.from(short).every((character) => long.includes(character)))
  );
}
