import { inChinese } from '../eval/cases/numbers.ts';
import { type Draw, pick, seeded } from './random.ts';
import { type Rule, ruleWithFigures, ruleWithoutFigures } from './rules.ts';

export const TOP_K = 5;
const PASSAGE_CHARS = 480;
const FAULT_EVERY = 4;
const BOUND = /不得(超过|少于)/;
// Above every figure, so that an id never passes for one.
const FIRST_ID = 1_000_000;
const TITLES = ['汽车产品召回', '机动车排放检验', '动力蓄电池回收', '汽车售后服务', '车辆生产准入'];

export interface Source {
  doc_id: string;
  doc_title: string;
  score: number;
  chunk_id: string;
  section_title: string;
  page_start: number;
  page_end: number;
  text: string;
}

interface Passage {
  source: Source;
  rules: Rule[];
}

export interface Question {
  query: string;
  /** What the backend answers. */
  reply: { answer: string; sources: Source[] };
  /** A figure of the answer that no source holds. */
  invented?: string;
  /** A statement of the answer that turns its source's bound around. */
  reversed?: string;
}

/** The question of that number. No two share a query, an answer or a passage. */
export function questionOf(number: number): Question {
  return questionWith(number, TOP_K, PASSAGE_CHARS);
}

/** The same, with so many passages of at least so many characters. */
export function questionWith(number: number, count: number, chars: number): Question {
  const draw = seeded(number);
  const passages = Array.from({ length: count }, (_, i) =>
    passageOf(draw, FIRST_ID + number * count + i, chars),
  );
  // A rule from each source, as it stands or with its figures respelled, by turns.
  const points = passages.map(
    ({ rules }, i) => `${i + 1}. ${pick(draw, rules)[i % 2 ? 'respelled' : 'text']}[${i + 1}]`,
  );
  const cited = draw(count);
  const { respelled } = pick(draw, passages[cited]?.rules ?? []);
  const invented = number % FAULT_EVERY === 0 ? `${101 + draw(99)}个工作日` : undefined;
  const reversed = number % FAULT_EVERY === 2 ? reversedRuleOf(passages) : undefined;
  const answer = [
    '根据检索到的规定，主要要求如下：',
    ...points,
    `此外，${respelled}[${cited + 1}]${ruleWithoutFigures(draw)}`,
    invented ? `整改一般应在${invented}内完成。` : (reversed ?? '具体适用请以现行有效的文本为准。'),
  ].join('\n');
  const query = `关于${pick(draw, TITLES)}，企业有哪些时限要求，违反后如何处罚？（工单 ${FIRST_ID + number}）`;
  return { query, reply: { answer, sources: passages.map(({ source }) => source) }, invented, reversed };
}

function reversedRuleOf(passages: Passage[]): string | undefined {
  const rule = passages.flatMap(({ rules }) => rules).find(({ text }) => BOUND.test(text));
  return rule?.text.replace(BOUND, (_, bound) => (bound === '超过' ? '不得少于' : '不得超过'));
}

function passageOf(draw: Draw, id: number, chars: number): Passage {
  const article = `第${inChinese(1 + draw(99))}条`;
  const rules: Rule[] = [];
  let text = `${article}（编号 ${id}）`;
  while (text.length < chars) {
    const rule = ruleWithFigures(draw);
    rules.push(rule);
    text += `${rule.text}${ruleWithoutFigures(draw)}\n`;
  }
  const page = 1 + draw(60);
  const source = {
    doc_id: `doc-${id}`,
    doc_title: `${pick(draw, TITLES)}管理办法（示例）`,
    score: (500 + draw(500)) / 1000,
    chunk_id: `doc-${id}:${page}`,
    section_title: article,
    page_start: page,
    page_end: page,
    text,
  };
  return { source, rules };
}
