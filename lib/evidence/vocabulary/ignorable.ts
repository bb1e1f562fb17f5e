// What a statement may add to a provision and still be its own words. The list is closed: a word that is
// missing from it costs only a `reworded`, and one too many can pass a wrong statement.

/** The backend's headings, the relevance label of its citations, and the opening of a citing directive. */
export const LABELS = [
  '【(?:结论|条款依据|合规建议)】[:：]?',
  String.raw`[(（] ?(?:相关[性度]|relevance) ?[:：] ?(?:[较极]?[高中低]|high|medium|low|[\d.]{1,6}%?)(?:[，,；; ]{0,3}(?:score|得分|分数|相似度)?[ :：=]{0,3}[\d.]{1,6}%?)? ?[)）]`,
  String.raw`:cit(?=\[)`,
];

/** A phrase that only joins on. */
export const OPENER =
  /^\P{L}*(?:此外|另外|同时|首先|其次|最后|违反本(?:法|条例|办法)规定|also|in addition|finally)[，,]$/iu;

/** Words whose first character says the same alone. */
export const LONG_FORMS = ['应当', '或者'];

/** What may stand before and after the name of a document or a clause that is cited. */
export const BEFORE_A_CITATION = [
  '根据',
  '依据',
  '依照',
  '按照',
  '按',
  '参见',
  '见',
  'according to',
  'pursuant to',
  'under',
  'per',
];
export const THE_DOCUMENT = ['法', '条例', '办法', '规定', '标准'];
export const AFTER_A_CITATION = ['规定', '要求', '指出', '明确', 'provides that', 'states that'];

/** Words of a statement's heading, lead-in or header that say only what kind of thing follows. */
export const NEUTRAL =
  /以下是?|如下|下列|具体|主要|相关|有关|基本|一般|总体|分别|规定|要求|内容|事项|项目|条款|条文|原文|依据|根据|来源|引用|序号|要点|说明|概述|总结|结论|回答|整理|归纳|法律|法规|合规|义务|责任|权利|后果|处罚|罚则|程序|环节|期限|时间|限值|范围|方面|第.步|[的与和及]|\b(?:the|an?|of|and|for|on|is|are|here|as|follows|following|key|main|summary|overview|requirements?|rules?|provisions?|clauses?|sources?|duties|limits?|item|no)\b|[\p{S}\p{P}]/giu;

/** Words of an outer heading that put all under it in doubt, or in another place. */
export const ELSEWHERE =
  /错|误|删|草案|征求意见|拟|旧|[美英德]国|欧[盟洲]|日本|\b(?:myths?|false|wrong|draft|proposed|old|EU)\b/;
