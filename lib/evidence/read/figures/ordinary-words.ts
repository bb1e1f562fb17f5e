import { WHOLE } from './chinese-numerals.ts';
import type { Numeral } from './numerals.ts';
import { GAP, isAt, sticky } from './sticky.ts';

// 同一天, 统一日期, 上一年; but 以上一年 is "above, one year".
const ONE_IN_A_WORD = sticky('(?<=[同每这那哪统唯任某逐单万之]|(?<!以)[上下])一(?![十百千万点])');
const SET_PHRASE = sticky(
  '一[次人名辆台家份度分]|二次(?![以的后，。；])|一年一度|(?<![记扣满计到积过或、])[一二三四五六七八九十]{1,2}分(?![钟贝])|四周(?!内|以)|一天到晚|千万|万[一分]|[百千]年',
);
const ENGLISH_PHRASE = sticky('(?<!within )one[ -](?:day|second|time)(?! (?:of|after|before))', 'i');
const ALWAYS = sticky('(?:seven|7) days (?:a|per) week|24 hours (?:a|per) day', 'i');
// 第8日 is a deadline, but 第二天 only "the next day".
const ORDINAL = sticky(`(?<=第${GAP})(?!(?![一二]天)${WHOLE}${GAP}(?:[日天]|个?工作日))`);
const OF_SOURCES = sticky(`${GAP}[份篇](?:相关|参考)?(?:文档|资料|文件|材料|来源)`);
// An answer counts its own points and words: 以下3种情形, "these 4 steps", "in 80 words".
const OWN_COUNT = sticky(
  `${GAP}(?:[个种类项点条步方大部]|-?(?:words?|steps?|ways|points|things|reasons|sources|passages|documents|sentences)\\b)`,
  'i',
);

const OPENS_A_LIST = sticky(
  String.raw`(?<=\b(?:(?:t?here|which) are|following|these|those|all) {1,5})|\w{1,5} [a-z ]{1,60}:${GAP}\n`,
  'i',
);

/** Whether a numeral and its unit are more likely an ordinary word than a measure. */
export function isTurnOfPhrase(text: string, at: number, { script, end }: Numeral): boolean {
  if (isAt(ALWAYS, text, at) || isAt(OF_SOURCES, text, end)) return true;
  if (script === 'english') return isAt(ENGLISH_PHRASE, text, at);
  if (script === 'digits') return isAt(ORDINAL, text, at);
  return isAt(ONE_IN_A_WORD, text, at) || isAt(SET_PHRASE, text, at) || isAt(ORDINAL, text, at);
}

const CHINESE_AMOUNT = sticky('[一二两三四五六七八九十][十百千万]|十[一二三四五六七八九]个');
const WORD_COUNT = sticky(`${GAP}(?:-?words?\\b|个?字)`);

/** Whether a numeral with no known unit claims anything. Most in words do not: 三包, 一致, "one of them". */
export function isClaimByItself(text: string, at: number, { script, value, end }: Numeral): boolean {
  if (isAt(OF_SOURCES, text, end)) return false;
  if (script === 'chinese') return value > 10 && isAt(CHINESE_AMOUNT, text, at);
  if (value >= 0 && value <= 10 && (isAt(OWN_COUNT, text, end) || isAt(OPENS_A_LIST, text, at))) return false;
  return script === 'english' ? value > 2 : !isAt(WORD_COUNT, text, end);
}
