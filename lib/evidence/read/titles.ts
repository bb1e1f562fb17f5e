// The names of Chinese regulations, and their usual short forms.
import { shorten } from '../../text/cut.ts';
import { oneLine } from '../../text/printable.ts';
import type { Plain } from './plain/plain.ts';
import { lettersOf } from './terms.ts';

interface Titled {
  title?: string;
  passage: Plain;
}

const KIND =
  '法典|条例|规定|办法|细则|规则|规范|标准|规程|解释|通知|意见|决定|公告|指南|要求|方法|条件|公约|准则|通则|总则|导则|规章|法规|法';
const ENDS_IN_KIND = new RegExp(`(?:${KIND})$`);
const UP_TO_LAST_KIND = new RegExp(`^.*(?:${KIND})`);
const OPENS_WITH_NAME = new RegExp(
  String.raw`^\s*《?([\u4e00-\u9fff、]{1,40}?(?:${KIND}))》?(?:[(（][^)）]{1,12}[)）])? ?(?:第.{1,12}条|\n)`,
);
const NOT_THE_NAME = /中华人民共和国|^中国|^我国|[(（〔[][^)）〕\]]*[)）〕\]]|\d{4}年?(?:修[订正])?版?$/g;
const MAX_NICKNAME_CHARS = 3;
const MAX_NAME_CHARS = 60;
const MAX_TITLE_CHARS = 500;

const bare = (name: string) => lettersOf(name.replace(NOT_THE_NAME, ''));

export const isNameOfRules = (name: string): boolean => ENDS_IN_KIND.test(bare(name));

/** The Chinese name of a source's document: its title, or the words that open its passage. */
export function nameOf({ title = '', passage }: Titled): string | undefined {
  const name = UP_TO_LAST_KIND.test(title) ? title : OPENS_WITH_NAME.exec(passage.text.slice(0, 100))?.[1];
  return name && shorten(oneLine(name), MAX_NAME_CHARS);
}

/** 道交法 is short for 道路交通安全法, and 三包规定 for rules that speak of 三包. */
export function isShortFor(name: string, source: Titled): boolean {
  const short = bare(name);
  const full =
    UP_TO_LAST_KIND.exec(bare(source.title?.slice(0, MAX_TITLE_CHARS) || (nameOf(source) ?? '')))?.[0] ?? '';
  const [kind = ''] = ENDS_IN_KIND.exec(short) ?? [];
  // A law is not its implementing rules, though its name opens theirs.
  if (!full.endsWith(kind) || ENDS_IN_KIND.exec(full)?.[0] !== kind) return false;
  let [at, nickname] = [0, ''];
  for (const character of short) {
    const found = full.indexOf(character, at);
    if (found < 0) nickname += character;
    else at = found + 1;
  }
  if (nickname === '') return true;
  // Laws are named for their subjects, so 保险法 is no nickname of a law that speaks of 保险. 新道交法 is its new version.
  if (kind === '法') return nickname === '新' && short.startsWith(nickname);
  return nickname.length <= MAX_NICKNAME_CHARS && source.passage.text.includes(nickname);
}
