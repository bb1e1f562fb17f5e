import { WHOLE, wholeValue } from './chinese-numerals.ts';
import { anyNumber, type Fact, type Figure, DIGIT_CHARS, type Reader } from './figure.ts';
import { ROMAN, romanValue } from './roman-numerals.ts';
import { GAP, matchAt, sticky, WRAP } from './sticky.ts';
import { readUnitAfter } from './units.ts';

const KINDS = new Map(
  Object.entries({
    clause:
      '条 article articles art section sections sec clause clauses paragraph paragraphs para part parts',
    chapter: '章 chapter chapters',
    subchapter: '节',
    table: '表 table tables',
    figure: '图 figure figures fig',
    annex: '附件 附录 annex appendix',
    page: '页 page pages p pp',
  }).flatMap(([kind, words]) => words.split(' ').map((word) => [word, kind] as const)),
);
const WORDS = [...KINDS.keys()].filter((word) => /^[a-z]/.test(word)).join('|');
const CODE = String.raw`(?:\d\d? ?)?(?:C\.?F\.?R|U\.?S\.?C)\b\.?(?: ?§| Part)?`;

const DOTTED = String.raw`\d{1,5}(?:\.\d{1,4}){1,6}`;
const NUMBER = String.raw`(?:${DOTTED}|\d{1,6})(?!\d)`;
const LATIN_PARTS = String.raw`((?:\((?:[a-zA-Z]|[ivx]{2,4}|\d\d?)\)){0,5})`;
const CHINESE_PARTS = String.raw`((?:${GAP}第?\(?${WHOLE}\)?[款项]){0,2})`;
const CHINESE_NUMBER = `(?:${DOTTED}|${WHOLE})`;

// 按14条 and 《条例》十四条 leave out 第. But 共14条 and 按3条原则 count.
const CITING = String.raw`(?<=(?:[按照据见反法例》]|规定|依)${GAP})(?=(?:\d[\d.]{1,12}|[二三四五六七八九]?十.?)${GAP}[条章])`;

const CHINESE = sticky(
  `(?:第${WRAP}|${CITING})(${CHINESE_NUMBER}(?:[、至到和~-]第?${CHINESE_NUMBER}){0,8})${WRAP}([条章节页])(?:之([一二三四五六七八九])(?![致般]))?${CHINESE_PARTS}`,
);
// After a whole word, a point ends the sentence: "of this chapter. S6.3 Side impact".
const ABBREVIATION_POINT = String.raw`(?:(?<=\b(?:art|sec|para|fig|pp?))\.)?`;
const LATIN = sticky(
  String.raw`(?:(${WORDS}|[表图]|附[件录])${ABBREVIATION_POINT}${GAP}|(?:§§?|条款|${CODE})${GAP})?(S?${NUMBER}|(?<= )${ROMAN}\b)(?:([a-z])\b)?${LATIN_PARTS}`,
  'i',
);
const OUTLINE_NUMBER = sticky(String.raw`\d{1,3}(?:\.\d{1,3}){2}`);
const CHINESE_PART = sticky(String.raw`第\(?(${WHOLE})\)?[款项]`);
const MORE = sticky(`(?:, |,? and |,? or | to | through |-)(${NUMBER})`);

export const clauses: Reader = {
  firsts: `${DIGIT_CHARS}第§表图附条二三四五六七八九十`,
  words: String.raw`S\d|(?:${WORDS}|C\.?F\.?R|U\.?S\.?C)\b`,
  read: readClause,
};

/** A place in a document: 第十二条第二款, "Article 12", "§ 573.6(c)", "S4.2", "4.2.1", "Table 1". */
function readClause(text: string, at: number): Figure | undefined {
  return readChinese(text, at) ?? readLatin(text, at);
}

/** A standard heads its clauses with the bare number, so any 4.2 without a unit states clause 4.2. */
export const placeFact = (kind: string, number: string): Fact => `${kind} ${number}`;

/** A subdivision that stands by itself, as (c) or （二） does at the head of its paragraph. */
export const partFact = (part: string | number): Fact => `part ${part}`;

function readChinese(text: string, at: number): Figure | undefined {
  const match = matchAt(CHINESE, text, at);
  if (!match) {
    // Paragraphs carry no numbers in Chinese law, so a source cannot be expected to show this one.
    const part = matchAt(CHINESE_PART, text, at);
    if (!part) return undefined;
    return { start: at, end: at + part[0].length, states: [partFact(wholeValue(part[1] ?? ''))], needs: [] };
  }
  const [{ length }, list = '', word = '', inserted, parts = ''] = match;
  const [first = '', ...others] = list.split(/[、至到和~-]第?/).map(plain);
  const kind = first.includes('.') ? 'clause' : (KINDS.get(word) ?? 'clause');
  const number = inserted ? `${first}-${wholeValue(inserted)}` : first;
  const figure = reference(
    at,
    at + length,
    kind,
    number,
    parts ? (parts.match(PART_NUMBER) ?? []).map(plain) : [],
  );
  for (const other of others) addTo(figure, kind, other);
  if (/^\d/.test(list)) figure.states.push(anyNumber(Number(first)));
  return figure;
}

const PART_NUMBER = new RegExp(WHOLE, 'g');
const plain = (number: string) => (number.includes('.') ? number : String(wholeValue(number)));

function readLatin(text: string, at: number): Figure | undefined {
  const match = matchAt(LATIN, text, at);
  if (!match) return undefined;
  const [whole, word = '', spelled = '', letter = '', parts = ''] = match;
  const unmarked = whole.startsWith(spelled) && !spelled.startsWith('S');
  if (unmarked && !matchAt(OUTLINE_NUMBER, text, at)) return undefined;
  // "Part I think", 图5年: the word was not the name of a place.
  if (/^[ivx]/.test(spelled) || (word && !letter && readUnitAfter(text, at + whole.length))) return undefined;

  const number = /\d/.test(spelled) ? spelled.replace(/^s/i, '') : String(romanValue(spelled));
  const kind = KINDS.get(word.toLowerCase()) ?? 'clause';
  const figure = reference(at, at + whole.length, kind, number + letter, parts.match(/\w+/g) ?? []);
  figure.states.push(anyNumber(Number(number)));
  if (/^sec/i.test(word)) figure.needs.push([`subchapter ${number}`]);
  // "Paragraph 2" is how English says 第二款, and "part 2" is as often the answer's own.
  if (/^par/i.test(word) && /^\d\d?$/.test(number)) {
    figure.states.push(partFact(number));
    figure.needs = [];
  }
  if (/s$|^pp/i.test(word) || whole.startsWith('§§')) readList(text, figure, kind);
  return figure;
}

/** The rest of "Articles 12, 13 and 15". */
function readList(text: string, figure: Figure, kind: string): void {
  for (let count = 0; count < 8; count++) {
    const match = matchAt(MORE, text, figure.end);
    if (!match || readUnitAfter(text, figure.end + match[0].length)) return;
    addTo(figure, kind, match[1] ?? '');
    figure.states.push(anyNumber(Number(match[1])));
    figure.end += match[0].length;
  }
}

function addTo(list: Figure, kind: string, number: string): void {
  list.states.push(...reference(0, 0, kind, number, []).states);
  for (const need of list.needs) need.push(placeFact(kind, number));
}

function reference(start: number, end: number, kind: string, number: string, parts: string[]): Figure {
  const fact = placeFact(kind, number);
  const figure: Figure = { start, end, kind, states: [fact], needs: [] };
  for (let dot = number.indexOf('.'); dot > 0; dot = number.indexOf('.', dot + 1)) {
    figure.states.push(placeFact(kind, number.slice(0, dot)));
  }
  if (parts.length === 0) {
    figure.states.push(`${fact} whole`);
    figure.needs.push([fact]);
  } else {
    figure.states.push(...parts.map(partFact));
    figure.needs.push([`${fact} whole`], [fact, ...parts.map(partFact)]);
  }
  // 49 CFR 571.138 is FMVSS 138.
  if (number.startsWith('571.')) figure.states.push(`standard FMVSS ${number.slice(4)}`);
  return figure;
}
