/** A language of our own words. It is also the value for a `lang` attribute. */
export type Language = 'en' | 'zh-CN';

/** Of locales such as `zh-TW` or `de`, the first that is in one of our languages decides. */
export function languageFor(...locales: (string | undefined)[]): Language {
  const ours = locales.find((locale) => /^(?:zh|en)(?:[-_]|$)/i.test(locale ?? ''));
  return /^zh/i.test(ours ?? '') ? 'zh-CN' : 'en';
}

/** A document's text is in its own language, which picks the glyphs, the line spacing and a reader's voice. */
export function languageOf(text: string): Language {
  return /\p{Script=Han}/u.test(text) ? 'zh-CN' : 'en';
}
