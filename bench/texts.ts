// Invented text in the manner of vehicle regulations. The same seed gives the same text.
import { type Random, seededRandom } from '../test/support/random.ts';

const PARTIES = ['生产者', '销售者', '修理者', '进口商', '检验机构', '认证机构', '回收企业', '零部件供应商'];
const OFFICES = ['市场监督管理部门', '生态环境主管部门', '交通运输主管部门', '工业和信息化主管部门'];
const PAPERS = ['召回计划', '调查分析结果', '排放检验报告', '维修记录', '软件升级说明', '生产一致性报告'];
const PARTS = ['动力蓄电池', '制动系统', '污染控制装置', '转向系统', '车载诊断系统', '轮胎气压监测装置'];

function ruleOf(random: Random): string {
  const [party, office, paper, part] = [PARTIES, OFFICES, PAPERS, PARTS].map((words) => random.pick(words));
  const [a, b] = [2 + random.below(28), 31 + random.below(60)];
  return random.pick([
    `${party}应当自收到通知之日起${a}个工作日内，将${paper}报${office}备案。`,
    `${party}逾期未改正的，由${office}处${a}万元以上${b}万元以下的罚款，并予以公告。`,
    `${party}应当如实保存与${part}有关的${paper}，保存期不得少于${a}年。`,
    `在常温冷起动试验中，装有${part}的车辆，其氮氧化物排放不得超过${b} mg/km。`,
    `${party}获知${part}可能存在缺陷的，应当立即组织调查分析，不得隐瞒情况或者提供虚假材料。`,
    `${party}对${paper}的真实性、准确性和完整性负责，并配合${office}开展进一步的核查。`,
  ]);
}

/** A backend's reply with five passages. Its answer quotes rules, and rewords every second one. */
export function replyOf(seed: string, passageChars = 500, answerChars = 400) {
  const random = seededRandom(seed);
  const passages = Array.from({ length: 5 }, () => {
    const rules = [];
    for (let chars = 0; chars < passageChars; chars += rules.at(-1)!.length) rules.push(ruleOf(random));
    return rules;
  });
  let answer = '';
  for (let i = 0; ; i++) {
    const rule = random.pick(passages[i % 5]!);
    const line = `${i % 2 ? rule.replace('应当', '需要') : rule}[${(i % 5) + 1}]\n`;
    if (answer.length + line.length > answerChars) break;
    answer += line;
  }
  const sources = passages.map((rules, i) => ({
    doc_id: `doc-${i + 1}`,
    doc_title: `${PARTS[i]}管理办法（示例）`,
    score: 0.9,
    page_start: 1 + i,
    text: rules.join('\n'),
  }));
  return { answer, sources };
}

/** `piece` again and again, up to `size`. Each `#` becomes the piece's number. */
export function repeated(piece: string, size: number, first = 1, sizeOf = (text: string) => text.length) {
  const pieces = [];
  for (let n = first, used = 0; used < size; used += sizeOf(pieces.at(-1)!))
    pieces.push(piece.replaceAll('#', String(n++)));
  return pieces.join('');
}

export const LARGE_TEXTS = {
  'Chinese prose': '生产者应当在#个工作日内向主管部门备案，并保存相关记录。',
  // One character past Latin-1 makes V8 keep two bytes for each, so this is the most memory for its size.
  'English prose': 'The maker shall file a plan within # working days – and keep its records. ',
  tables: '<table><tr><td>NO<sub>x</sub></td><td>&le; $#\\,\\mathrm{g/km}$</td></tr></table>\n\n',
  figures: '#% – ',
};

/** The body of a reply of nearly so many bytes, in 20 passages. */
export function largeReply(piece: string, bytes: number): Buffer {
  const inJson = (text: string) => Buffer.byteLength(JSON.stringify(text)) - '""'.length;
  const sources = Array.from({ length: 20 }, (_, i) => ({
    doc_id: `doc-${i + 1}`,
    text: repeated(piece, (bytes - 10_000) / 20, 1000 * i, inJson),
  }));
  return Buffer.from(JSON.stringify({ answer: replyOf('large').answer, sources }));
}
