// What a statement may add to a provision and still be its own words. The list is closed: a word that is
// missing from it costs only a `reworded`, and one too many can pass a wrong statement.

/** The backend's headings, the relevance label of its citations, and the opening of a citing directive. */
export const LABELS = [
  '【(?:结论|条款依据|合规建议)】[:：]?',
  String.raw`[(（] ?(?:相关[性度]|relevance) ?[:：] ?(?:[较极]?[高中低]|high|medium|low|[\d.]{1,6}%?)(?:[，,；; ]{0,3}(?:score|得分|分数|相似度)?[ :：=]{0,3}[\d.]{1,6}%?)? ?[)）]`,
  String.raw`:cit(?=\[)`,
];

/** A sentence's first phrase, where it only joins on. */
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
