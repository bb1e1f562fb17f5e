import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { type Language, languageFor } from '../language.ts';
import { en, type TextName } from './texts-en.ts';
import { zh } from './texts-zh.ts';

export const LanguageContext = createContext<Language>('en');

export const useLanguage = (): Language => useContext(LanguageContext);

export const textsIn = (language: Language): typeof zh => (language === 'en' ? en : zh);

export const useTexts = (): typeof zh => textsIn(useLanguage());

/** The language that the address asks for, or else the first of the browser's that we have. */
export function preferredLanguage(): Language {
  return languageFor(new URLSearchParams(location.search).get('lang') ?? '', ...navigator.languages);
}

/** One of the page's texts, with its {blanks} filled in and its `code` set apart. */
export function Text({ name, values = {} }: { name: TextName; values?: Record<string, string | number> }) {
  // Split before the values go in, so that a backtick in a value stays one.
  const parts = useTexts()[name].split('`');
  const fill = (part: string) =>
    part.replace(/\{(\w+)\}/g, (blank, key: string) => String(values[key] ?? blank));
  return <>{parts.map((part, i) => (i % 2 ? <code>{fill(part)}</code> : fill(part)))}</>;
}
