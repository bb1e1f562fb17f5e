import { WHOLE, wholeValue } from './figures/chinese-numerals.ts';
import { URI } from '../uri.ts';
import { spanOf } from './plain/rewrite.ts';

/** A citation mark, such as `[1]` or `【2-4】`. */
export interface Mark {
  start: number;
  end: number;
  /** First and last source number of each item; a single number is both. Empty if the target cannot be known. */
  ranges: [number, number][];
  /** Whether it is written counting from zero. Its `ranges` count from 1 all the same. */
  fromZero: boolean;
  /** It names its source by this, and not by a number. */
  uri?: string;
  /** It names a clause in these words, such as 条款5.2.1. */
  label?: string;
}

const SOURCE_WORD = String.raw`(?:参考|引用|检索|信息|数据)?(?:[来來]源|(?:文档|知识)?片段|文档|文件|文献|资料|材料|知识库?|出处|引文|上下文|证据|网页)|检索结果|搜索结果|参考|引用|依据|法规|webpages?|sources?|docs?|documents?|passages?|chunks?|contexts?|refs?|references?|citations?`;
const COLON = '[ :：_.#-]{0,2}';
const SEE = `(?:(?:参?见|详见|依据|根据|[来引出]自|see|from|${SOURCE_WORD})${COLON})?`;
const NUMBER = '[0-9０-９]{1,3}';
const RAISED = '[⁰¹²³⁴-⁹]{1,2}';
const AND = ' ?(?:[,，、;；和&]|,? and) ?';

// `later` must read a label in one way only, or an unclosed list takes exponential time.
const listOf = (first: string, later = first) => {
  const range = `${NUMBER}(?: ?[-–—~～－] ?${NUMBER})?`;
  return `${first}${range}(?:${AND}${later}${range}){0,19}`;
};
const inBrackets = (inside: string) => String.raw`(?:\[\[${inside}\]\]|[[【［〔] ?${inside} ?[\]】］〕])`;
const inAnyBrackets = (inside: string) => `(?:${inBrackets(inside)}|[(（] ?${inside} ?[)）])`;

const LABEL = String.raw`(?:[#^]|(?:${SOURCE_WORD}|段落|cite)${COLON})?`;
const NAMED = `(?:${SOURCE_WORD})${COLON}`;
// Where in the source: [1, p. 12].
const PLACE = String.raw`[,，] ?(?:(?:pp?\.|pages?) ?[\d–-]{1,9}|第${WHOLE}[页段])`;
const AFTER_NUMBERS = new RegExp(`(?:†|${PLACE}).*`, 'i');
const ID = 'ID ?[:： ] ?';
// Brackets before a serial number hold the year of an official document: 国发[98]3号.
const NO_SERIAL = '(?!(?<=[0-9０-９]{2}.) ?第?[0-9０-９]{1,5} ?号)';
// 10¹¹, m², s⁻¹, Ca²⁺ and ¹⁴C.
const NO_POWER = String.raw`(?<!(?<!\d)\d\d?|[⁰¹²³⁴-⁹⁻⁺])(?!(?<=(?<![a-z])(?:[a-z]|[cdkmμ]m|ft|in|sec)|[米秒]|/[a-z]{1,3}\))[²³])`;

// The backend's own style: 【条款5.2.1】, 【第九条】, 【GB 38031 条款5.2】.
const CLAUSE = String.raw`[^【】[\]\n]{0,60}?(?:条款[ :：]{0,2}(?:[A-Z§][. ]?)?\d|第${WHOLE}条|第[\d.]{3,12}条)[^【】[\]\n]{0,40}|\d{1,2}(?:\.\d{1,3}){2,6}`;

const FORMS = {
  uri: [`[[【(（<]?${URI}[\\]】)）>]?`],
  label: [`【(?:${CLAUSE})】`, String.raw`\[(?=条款|第)(?:${CLAUSE})\]`],
  /** A chunk's id or a search result's, which no source of the reply carries. */
  unknown: [
    // FastGPT
    String.raw`\[[^[\]\n]{0,80}\]\((?:QUOTE|CITE)\)`,
    // OpenAI
    String.raw`[【[](?:\d{1,3}:\d{1,3}†[^\]】\n]{0,120}|\d{1,6}†L\d[^\]】\n]{0,20})[\]】]`,
    String.raw`:?contentReference\[oaicite:\d{1,3}\](?:\{index=\d{1,3}\})?`,
    String.raw`(?:\ufffd?(?:file)?cite)?(?:\ufffd?turn\d{1,3}[a-z]{3,8}\d{1,3}){1,9}\ufffd?`,
    // Gemini, DeepSeek and GraphRAG
    String.raw`\[(?:cite_(?:start|end)|reference:\d{1,3}|Data: [^[\]\n]{1,200})\]`,
    inAnyBrackets(
      String.raw`(?:(?:chunk|doc|source|node)[ _-]?)?id ?[:：=] ?(?:(?=[\w-]{0,63}\d)[\w-]{4,64})`,
    ),
    inAnyBrackets(String.raw`(?:chunk|doc|source|node)[ _-]?id ?[:：=] ?\d{1,3}`),
    '【条款(?:未知|不详|N/?A)】',
    // A footnote, or a label that the prompt gave.
    inBrackets(String.raw`(?:注|条文|[SD])\d{1,2}`),
    String.raw`【\d{1,3}:\d{1,3}】|\\cite\{[^{}\n]{1,80}\}`,
    inBrackets(String.raw`${LABEL}(?:[\da-f]{16,64}|[\da-f]{8}-[\da-f-]{27}|\d{9,20})`),
  ],
  // RAGFlow
  fromZero: [
    inAnyBrackets(listOf(ID, `(?:${ID})?`)),
    String.raw`\[ID\d{1,3}\]|## ?\d{1,3}(?:\$\$|@@)|\bID[:：] ?\d\d?\b(?![.-]\d)`,
  ],
  fromOne: [
    String.raw`\]\{ref=${listOf('')}\}`,
    inBrackets(String.raw`${listOf(SEE + LABEL, LABEL)}\^?(?:†[^\]】\n]{0,40}|${PLACE})?\\?`) + NO_SERIAL,
    inAnyBrackets(`${listOf(SEE + NAMED, `(?:${NAMED})?`)}(?:${PLACE})?`),
    inAnyBrackets(`${SEE}${NAMED}(?:十?[一二三四五六七八九]|十)`),
    `${NO_POWER}${RAISED}(?:[,，、⁻] ?${RAISED}){0,19}(?![⁰¹²³⁴-⁹⁻⁺]|(?<![。.].)[a-z])`,
  ],
};
const MARK = new RegExp(
  Object.entries(FORMS)
    .map(([name, forms]) => `(?<${name}>${forms.join('|')})`)
    .join('|'),
  'gi',
);
const RANGE = new RegExp(String.raw`(${WHOLE})(?: ?[-–—~−] ?(\d+))?`, 'g');

/** The marks of a text, in order. */
export function* findMarks(text: string): Generator<Mark> {
  for (const match of text.matchAll(MARK)) {
    const { fromZero, fromOne, uri, label } = match.groups ?? {};
    const ranges = fromZero ? rangesOf(fromZero, 1) : rangesOf(fromOne ?? '', 0);
    if (isInterval(ranges)) continue;
    const named = uri ? { uri: new RegExp(URI, 'i').exec(uri)?.[0] } : label && { label: label.slice(1, -1) };
    yield { ...spanOf(match), ranges, fromZero: fromZero !== undefined, ...named };
  }
}

function rangesOf(mark: string, shift: number): [number, number][] {
  const items = mark.replace(AFTER_NUMBERS, '').normalize('NFKC');
  return Array.from(items.matchAll(RANGE), ([, from = '', to = from]) => {
    const ends = [wholeValue(from) + shift, wholeValue(to) + shift];
    return [Math.min(...ends), Math.max(...ends)];
  });
}

/** `[0, 5]` and `[50-120]` are mathematics: nobody cites from zero, or a hundred sources. */
function isInterval(ranges: [number, number][]): boolean {
  const several = ranges.length > 1 || ranges.some(([first, last]) => first < last);
  return several && ranges.some(([first, last]) => first === 0 || last >= 100);
}
