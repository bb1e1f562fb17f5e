import { examine } from '../lib/evidence/result/examine.ts';
import { resultMarkdown } from '../lib/evidence/result/markdown.ts';
import { TOO_LONG } from '../lib/evidence/result/notices.ts';
import { reshape } from '../lib/evidence/result/reshape.ts';
import { parseReply } from '../lib/server/backend/reply.ts';

/** Its pieces fill an answer and a passage, after its opening. Each `N` becomes the piece's number. */
type Text = [name: string, piece: string, opening?: string];

const TEXTS: Text[] = [
  [
    'Chinese rules',
    '第N条 生产者应当自确认缺陷之日起N个工作日内备案；逾期的，处5万元以上10万元以下的罚款[1]。\n',
  ],
  [
    'US rules',
    'S4.N The telltale must light within N minutes at 50 km/h (31.1 mph), from May 1, 2007 [1].\n',
  ],
  ['one sentence, repeated', '生产者不得在确认缺陷之后十个工作日内销售[1]。'],
  ['LaTeX and OCR spaces', '应 当 在 十 五 日 内 达 到 $\\leq N . 5 \\mathrm { m m }$ 。\n'],
  ['a long HTML table', '<tr><td rowspan="2">第N类车</td><td>N mg/km</td></tr>', '<table>'],
  ['a long Markdown table', '| 第N类车 | N | 不大于N |\n', '| 车型 | CO (mg/km) | 车速 |\n|---|---|---|\n'],
  ['a table of one row', '<td>限值N mm</td>', '<table><tr>'],
  ['all figures different', '1000N日，'],
  ['no sentence stops', '生产者应当在N日内备案且不得销售'],
  ['unclosed tags', '<div><table><tr><td><sup>N<!-- <a href="'],
  ['unclosed formulas', '\\(N \\[ \\frac{ ^{ \\mathrm{', '$$'],
  ['dollar signs', '$N \\$ $$ '],
  ['unclosed brackets and links', '![N[(《“[a](【'],
  ['unclosed marks', '[1,2,3,4,5,6,7,8,9'],
  ['wide marks', '[1-99]'],
  ['one endless number', '9'],
  ['one endless Chinese numeral', '一千'],
  ['digits and separators', '1,1.1-1/ 1 '],
  ['ranges that never end', 'N至'],
  ['unfinished references', '第GB/T §Article ('],
  ['spaces and emphasis', `1${' *'.repeat(40)}`],
  ['number words', 'one hundred and '],
];

const MAX_CHARS = 20_000;
const QUESTION = '期限是多少？';

interface Scaling {
  text: string;
  /** Of the longer text. */
  chars: number;
  ratio: number;
}

/** For each kind of text, the time from a reply to a result on ten times the text, over that on the text. */
export function measureFigureScaling(rounds: number): Scaling[] {
  return TEXTS.map((text) => {
    let chars = MAX_CHARS;
    // A text that a limit cuts short would look faster than it is.
    while (examine(QUESTION, parseReply(replyOf(text, chars))).notices.includes(TOO_LONG)) chars /= 2;
    const [short, long] = [replyOf(text, chars / 10), replyOf(text, chars)];
    // Below both lengths, so that both are cut.
    const budget = chars / 20;
    let [shortBest, longBest] = [Infinity, Infinity];
    // In turns, and the best of each: a busy machine then slows both alike.
    for (let round = 0; round < rounds; round++) {
      shortBest = Math.min(shortBest, timeOf(short, budget, 10));
      longBest = Math.min(longBest, timeOf(long, budget, 1));
    }
    return { text: text[0], chars, ratio: longBest / shortBest };
  });
}

function replyOf([, piece, opening = '']: Text, chars: number): Buffer {
  const fill = (first: number): string => {
    let text = opening;
    for (let n = first; text.length < chars; n++) text += piece.replaceAll('N', String(n));
    return text;
  };
  // Half of the answer's numbers are in the passage, and the other half must be searched for in vain.
  const answer = fill(1000 + Math.floor(chars / piece.length / 2));
  return Buffer.from(JSON.stringify({ answer, sources: [{ text: fill(1000) }] }));
}

function timeOf(body: Buffer, budget: number, calls: number): number {
  const start = performance.now();
  for (let call = 0; call < calls; call++)
    resultMarkdown(reshape(examine(QUESTION, parseReply(body)), budget).result);
  return (performance.now() - start) / calls;
}
