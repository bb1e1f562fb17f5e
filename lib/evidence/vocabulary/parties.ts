// The words for those who must act.

const NOUN = '(?<![或前后])者|人(?![民员身])|企业|部门|机构|机关|单位|政府|公司|基金|法院|海关';
const WORD = String.raw`(?![由向对在应须]|(?<![认许])可)[\u4e00-\u9fff、]`;
// 省级人民政府 + 生态环境主管部门 is one party, and so is 生产者、销售者.
const NAME = `(?:${WORD}){0,24}?(?:${NOUN})(?:(?:${WORD}){0,16}?(?:部门|机构|机关)|(?:[、和与及]|或者?)(?:${WORD}){1,6}?(?:${NOUN}))?`;
// In 驾驶人将被罚款, somebody else acts.
const ACTS = '[还也则都均]?(?:应|必?须|需|要|负责|承担|有权|可|不得)(?![当该以能会要]{0,2}(?:被|受到|面临))';

/** Whoever acts in a phrase. One of the groups holds the name. */
export const ACTOR = new RegExp(
  String.raw`(?<![理自事缘])由(?!于)(${NAME})|(?<=^[^\u4e00-\u9fff]{0,8}[而则]?)(${NAME})(?=${ACTS})`,
  'g',
);

/** A reader has words of their own for people and firms, such as 车主 for 机动车所有人, but hardly for these. */
export const FORMAL = /(?:者|部门|机构|机关|政府|法院)$/;

/** What a short form leaves out of a name. */
export const UNTELLING = /人民政府|主管|行政|[有相]关|当地|地方|以上|负责|部门|机关|[的各级、]/g;

/** Any party, by a formal or an everyday name. */
export const PARTY =
  /[\u4e00-\u9fff]{2}(?:者|人(?![民员身]))|车主|厂家|车企|(?:经销|进口|供应)商|部门|机构|机关|政府|\b(?:manufacturer|dealer|owner|importer|seller|operator)s?\b/i;
