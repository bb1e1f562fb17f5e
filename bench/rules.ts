// Invented sentences in the manner of Chinese vehicle regulations. None is legal text.
import { inChinese } from '../eval/cases/numbers.ts';
import { type Draw, pick } from './random.ts';

/** A sentence that holds figures, and the same with them spelled in another way. */
export interface Rule {
  text: string;
  respelled: string;
}

const PARTIES = ['生产者', '销售者', '修理者', '进口商', '检验机构', '认证机构', '回收企业', '零部件供应商'];
const OFFICES = ['市场监督管理部门', '生态环境主管部门', '交通运输主管部门', '工业和信息化主管部门'];
const RECORDS = ['召回计划', '调查分析结果', '排放检验报告', '维修记录', '软件升级说明', '生产一致性报告'];
const PARTS = ['动力蓄电池', '制动系统', '污染控制装置', '转向系统', '车载诊断系统', '轮胎气压监测装置'];

function inBothSpellings(write: (spell: (value: number) => string) => string): Rule {
  return { text: write(inChinese), respelled: write(String) };
}

export function ruleWithFigures(draw: Draw): Rule {
  const [party, office, record, part] = [PARTIES, OFFICES, RECORDS, PARTS].map((words) => pick(draw, words));
  const [a, b] = [2 + draw(28), 31 + draw(60)];
  const [year, month] = [2015 + draw(12), 1 + draw(9)];
  return pick(draw, [
    () =>
      inBothSpellings((n) => `${party}应当自收到通知之日起${n(a)}个工作日内，将${record}报${office}备案。`),
    () =>
      inBothSpellings(
        (n) => `${party}逾期未改正的，由${office}处${n(a)}万元以上${n(b)}万元以下的罚款，并予以公告。`,
      ),
    () => inBothSpellings((n) => `${party}应当如实保存与${part}有关的${record}，保存期不得少于${n(a)}年。`),
    () => inBothSpellings((n) => `因${part}的质量问题累计修理时间超过${n(b)}日的，${party}应当予以更换。`),
    () => ({
      text: `经抽样检验，${part}的性能衰减超过百分之${inChinese(a)}的，${party}应当查明原因。`,
      respelled: `经抽样检验，${part}的性能衰减超过${a}%的，${party}应当查明原因。`,
    }),
    () => ({
      text: `自${year}年${month}月1日起，新生产车辆的${part}应当符合GB ${18_000 + b}-${year}的规定。`,
      respelled: `自${year}-0${month}-01起，新生产车辆的${part}应当符合GB${18_000 + b}—${year}的规定。`,
    }),
    () => ({
      text: `在常温冷起动试验中，装有${part}的车辆，其氮氧化物排放不得超过${b} mg/km。`,
      respelled: `在常温冷起动试验中，装有${part}的车辆，其氮氧化物排放不得超过${b}mg/km。`,
    }),
  ])();
}

/** Most of a regulation is prose, with numerals only inside ordinary words. */
export function ruleWithoutFigures(draw: Draw): string {
  const [party, office, record, part] = [PARTIES, OFFICES, RECORDS, PARTS].map((words) => pick(draw, words));
  return pick(draw, [
    `${office}应当会同有关部门建立统一的信息共享机制，及时向社会公布${record}，接受公众监督。`,
    `${party}获知${part}可能存在缺陷的，应当立即组织调查分析，不得隐瞒情况或者提供虚假材料。`,
    `任何单位和个人有权就${part}的质量问题向${office}投诉，受理部门应当为投诉人保密。`,
    `${party}对${record}的真实性、准确性和完整性负责，并配合${office}开展进一步的核查。`,
    `同一批次的${part}存在普遍性问题的，${party}应当停止销售，并通知车主和其他经营者。`,
  ]);
}
