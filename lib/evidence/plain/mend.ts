import { HAN } from './han.ts';

// Not before what starts a paragraph of its own: 五、 or 1. or 第五条 and a space.
const PARAGRAPH = String.raw`[一二三四五六七八九十\d]{1,3}[、.)）]|第[${HAN}]{1,8}[条章节]\s`;
export const WRAPPED = new RegExp(
  String.raw`\r?\n(?<=[${HAN}]\r?\n)(?=[${HAN}]|\d{1,6}[${HAN}%])(?!${PARAGRAPH})`,
  'g',
);
export const WIDE_THOUSANDS = /，(?<=\d，)(?=000(?!\d))/g;

/** Undoes what typesetting does to a figure. Chinese from a PDF wraps anywhere, and 十⏎五日 must not read as 五日. */
export function mend(text: string): string {
  return text.replace(WRAPPED, '').replace(WIDE_THOUSANDS, ',');
}
