import { CLAUSE } from './split.ts';
import { termsOf } from './terms.ts';

interface Source {
  text: string;
  score: number;
  doc_title: string;
  section_title?: string;
}

const QUOTED_PASSAGES = 3;

const CHINESE = {
  advice: '建议查阅原文：演示后端只摘录，不作解释。',
  none: '演示语料中没有与这个问题相关的内容。',
};
const ENGLISH = {
  advice: 'Please read the full text: the demo backend only quotes, and does not interpret.',
  none: 'Nothing in the demo corpus matches this question.',
};

/** A model sums up in everyday words. Each pair means the same, so the summary is no less true than its source. */
const PLAIN_WORDS = new Map([
  ['不得少于', '至少'],
  ['不得超过', '最多'],
  ['不得', '不能'],
  ['应当', '需要'],
  ['依照', '按'],
  ['按照', '按'],
  ['或者', '或'],
  ['情形', '情况'],
  ['保存', '保留'],
  ['立即', '马上'],
  ['之日起', '起'],
  ['以及', '和'],
  ['违反', '违背'],
  ['shall', 'must'],
  ['not more than', 'at most'],
  ['not less than', 'at least'],
  ['in accordance with', 'under'],
  ['pursuant to', 'under'],
  ['prior to', 'before'],
]);
const FORMAL_WORD = new RegExp(`(?<![a-z])(?:${[...PLAIN_WORDS.keys()].join('|')})(?![a-z])`, 'g');

const LIST_ITEM = /^(?:[(（][^)）]{1,4}[)）] ?)+/;
const LEAD_IN = /[:：—]$/;
// A proviso stays with the sentence that it limits.
const SENTENCE_END = /(?<=。)(?!但)|(?<=[a-z)]\.) (?!However|But)(?=[A-Z])/;

/** An answer as the real backend's prompt asks for it: the best sentence in plain words, then the passages' own. */
export function quoteAnswer(question: string, sources: Source[]): string {
  const { advice, none } = /\p{Script=Han}/u.test(question) ? CHINESE : ENGLISH;
  const quotes = sources
    .slice(0, QUOTED_PASSAGES)
    .filter(({ score }) => score >= 0.5)
    .map((source, i) => {
      // The title's words chose the document. The others choose the place in it.
      const titled = new Set(termsOf(source.doc_title));
      const asked = new Set(termsOf(question).filter((term) => !titled.has(term)));
      return { source, n: i + 1, asked, words: excerpt(source.text, asked) };
    });
  const [best] = quotes;
  if (!best) return none;

  const summary = closest(best.words.split(SENTENCE_END), best.asked).replace(
    FORMAL_WORD,
    (word) => PLAIN_WORDS.get(word) ?? word,
  );
  const basis = quotes.map(
    (quote) => `- ${cited(quote)}（相关性: ${quote.source.score >= 0.8 ? '高' : '中'}）`,
  );
  return [
    `【结论】${cited({ ...best, words: summary })}`,
    ['【条款依据】', ...basis].join('\n'),
    `【合规建议】\n${advice}`,
  ].join('\n\n');
}

function cited({ source, n, words }: { source: Source; n: number; words: string }): string {
  const clause = CLAUSE.exec(source.section_title ?? '')?.[1]?.replace(/^(?:§|Article|Section) ?/, '');
  return clause === undefined ? `${words} [${n}]` : `【条款${clause}】${words}`;
}

/** The closest paragraph. A list's item says nothing without its lead-in, nor the lead-in without an item. */
function excerpt(passage: string, asked: Set<string>): string {
  const paragraphs = passage.replace(CLAUSE, '').trim().split('\n');
  const whole = paragraphs.flatMap((paragraph, i) => {
    if (LEAD_IN.test(paragraph) && i < paragraphs.length - 1) return [];
    const before = paragraphs
      .slice(0, i)
      .findLast((each) => !LIST_ITEM.test(paragraph) || LEAD_IN.test(each));
    const parts = before !== undefined && LEAD_IN.test(before) ? [before, paragraph] : [paragraph];
    return parts
      .map((part) => part.replace(LIST_ITEM, ''))
      .join(' ')
      .replace('： ', '：');
  });
  return closest(whole, asked);
}

function closest(texts: string[], asked: Set<string>): string {
  const shared = texts.map((text) => new Set(termsOf(text).filter((term) => asked.has(term))).size);
  return texts[shared.indexOf(Math.max(...shared))] ?? '';
}
