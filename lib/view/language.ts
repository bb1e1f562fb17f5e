/** A language of our own words. It is also the value for a `lang` attribute. */
export type Language = 'en' | 'zh-CN';

/** The language for a locale such as `zh-TW` or `de`. */
export function languageFor(locale: string | undefined): Language {
  return /^zh(?:[-_]|$)/i.test(locale ?? '') ? 'zh-CN' : 'en';
}

/** A document's text is in its own language, which picks the glyphs, the line spacing and a reader's voice. */
export function languageOf(text: string): Language {
  return /\p{Script=Han}/u.test(text) ? 'zh-CN' : 'en';
}
