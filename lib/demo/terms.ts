import { wholeValue } from '../evidence/index.ts';

// Words that shape a question and say nothing of its subject.
const CHINESE_STOP_WORDS =
  /为什么|怎么样|怎么办|怎么|怎样|什么|如何|哪些|哪个|哪里|多少|多久|是否|是不是|能不能|能否|可不可以|可以|有没有|要不要|需不需要|需要|应该|请问|你好|谢谢|[吗呢吧啊呀的了是谁哪我你几]/g;
const ENGLISH_STOP_WORDS = new Set(
  `a about after all an and any are as at be been before by can could did do does for from had has have how i
  if in into is it its many may me much must my need of on or our shall should so than that the their them there
  these they this those to us was we were what when where which while who why will with would you your`.split(
    /\s+/,
  ),
);

const ARTICLE = /第 ?([零一二三四五六七八九十百千]+|\d+) ?条/g;
const RUN = /\p{Script=Han}+|(?:(?!\p{Script=Han})[\p{L}\p{N}])+(?:\.\d+)*/gu;

/**
 * The search terms of a text: stems of English words, and Chinese characters singly and in pairs. Pairs stand in
 * for words without a dictionary; single characters let a short form (年检) meet the long one (每年检验).
 */
export function termsOf(text: string): string[] {
  const plain = text
    .normalize('NFKC')
    .toLowerCase()
    // GB38031 and GB 38031 are one name; so are 第21条 and 第二十一条.
    .replace(/(?<=[a-z]{2})(?=\d)/g, ' ')
    .replace(ARTICLE, (_, numeral: string) => ` article${wholeValue(numeral)} `)
    .replace(CHINESE_STOP_WORDS, ' ');
  return (plain.match(RUN) ?? []).flatMap((run) => {
    if (!/\p{Script=Han}/u.test(run)) return ENGLISH_STOP_WORDS.has(run) ? [] : [stem(run)];
    const characters = Array.from(run);
    return [...characters, ...characters.slice(1).map((character, i) => `${characters[i]}${character}`)];
  });
}

export function isSingleCharacter(term: string): boolean {
  return /^\p{Script=Han}$/u.test(term);
}

/** A lone character says less than a word. */
export function weightOf(term: string): number {
  return isSingleCharacter(term) ? 0.5 : 1;
}

/** Enough to join plurals and verb forms: a stem need not be a word. */
function stem(word: string): string {
  return word.replace(/(?<=[a-z]{3})(?:ies|ied|ing|ages?|ed|es|(?<!s)s|e|y)$/, '');
}
