import type { Language } from '../language.ts';
import { en, type Texts } from './en.ts';
import { zh } from './zh.ts';

export function textsIn(language: Language): Texts {
  return language === 'en' ? en : zh;
}

/** A code's wording. Codes are open, so one that a later release added gets the general one. */
export function wording<Words>(byCode: Record<string, Words> & { unknown: Words }, code = 'unknown'): Words {
  return (Object.hasOwn(byCode, code) ? byCode[code] : undefined) ?? byCode.unknown;
}
