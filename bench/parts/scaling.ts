// Whether the check's time is linear in the text, ordinary or not.
import { examine, type Job, resultMarkdown } from '../../lib/evidence/index.ts';
import { byTurns, type Part, ratio } from '../measure.ts';
import { repeated } from '../texts.ts';

/** Its pieces fill an answer and a passage, after its opening. */
type Text = [name: string, piece: string, opening?: string];

const TEXTS: Text[] = [
  [
    'Chinese rules',
    '第#条 生产者应当自确认缺陷之日起#个工作日内备案；逾期的，处5万元以上10万元以下的罚款[1]。\n',
  ],
  [
    'US rules',
    'S4.# The telltale must light within # minutes at 50 km/h (31.1 mph), from May 1, 2007 [1].\n',
  ],
  ['an outline', '5.# 近光灯应符合下列要求【条款5.#】：\na) 高度不大于# mm；\n'],
  ['one sentence, repeated', '生产者不得在确认缺陷之后十个工作日内销售[1]。'],
  ['LaTeX and OCR spaces', '应 当 在 十 五 日 内 达 到 $\\leq # . 5 \\mathrm { m m }$ 。\n'],
  ['an HTML table', '<tr><td rowspan="2">第#类车</td><td># mg/km</td></tr>', '<table>'],
  ['a Markdown table', '| 第#类车 | # | 不大于# |\n', '| 车型 | CO (mg/km) | 车速 |\n|---|---|---|\n'],
  ['a table of one row', '<td>限值# mm</td>', '<table><tr>'],
  ['all figures different', '1000#日，'],
  ['no sentence stops', '生产者应当在#日内备案且不得销售'],
  ['unclosed tags', '<div><table><tr><td><sup>#<!-- <a href="'],
  ['unclosed formulas', '\\(# \\[ \\frac{ ^{ \\mathrm{', '$$'],
  ['dollar signs', '$# \\$ $$ '],
  ['unclosed brackets', '![#[(《“[a](【'],
  ['unclosed marks', '[1,2,3,4,5,6,7,8,9'],
  ['wide marks', '[1-99]'],
  ['one endless number', '9'],
  ['one endless Chinese numeral', '一千'],
  ['digits and separators', '1,1.1-1/ 1 '],
  ['ranges that never end', '#至'],
  ['unfinished references', '第GB/T §Article ('],
  ['spaces and emphasis', `1${' *'.repeat(40)}`],
  ['number words', 'one hundred and '],
];

// Linear is 10, and quadratic 100. The margin is for caches and garbage collection.
const ABOUT_TEN = 15;
const LENGTHS = [20_000, 10_000, 5000];

function jobOf([, piece, opening = '']: Text, chars: number): Job {
  // Half of the answer's numbers are in the passage, and the other half must be searched for in vain.
  const answer = opening + repeated(piece, chars, 1000 + Math.floor(chars / piece.length / 2));
  const sources = [{ id: 'doc', title: '办法', text: opening + repeated(piece, chars, 1000), fields: [] }];
  return { kind: 'answer', question: '期限是多少？', reply: { answer, sources }, maxChars: chars / 2 };
}

const check = (job: Job) => resultMarkdown(examine(job).result);
const passesLimit = (job: Job) =>
  examine(job).result.notices?.some(({ code }) => code === 'statements_not_checked');

export const scaling: Part = async () => {
  const figures = [];
  for (const text of TEXTS) {
    // A text that a limit cuts short would look faster than it is.
    const chars = LENGTHS.find((length) => !passesLimit(jobOf(text, length))) ?? LENGTHS[0]!;
    const [short, long] = [jobOf(text, chars / 10), jobOf(text, chars)];
    // The short one ten times, so that both pay alike for their garbage.
    const [tenShort, oneLong] = await byTurns(
      3,
      () => Array<Job>(10).fill(short).map(check),
      () => check(long),
    );
    figures.push(ratio(text[0], [tenShort / 10, oneLong], ABOUT_TEN));
  }
  figures.sort((a, b) => b.value - a.value);
  const [worst, middle] = [figures[0]!, figures[figures.length >> 1]!];
  return [
    { ...middle, name: `The median of ${TEXTS.length} kinds of text` },
    { ...worst, name: `The worst: ${worst.name}` },
  ];
};
