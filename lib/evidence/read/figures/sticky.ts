/** A pattern that matches only where it is asked to. All repeats in these are bounded, which keeps a scan linear. */
export function sticky(source: string, flags = ''): RegExp {
  return new RegExp(source, `y${flags}`);
}

export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

export function isAt(pattern: RegExp, text: string, at: number): boolean {
  pattern.lastIndex = at;
  return pattern.test(text);
}

/** Room for the spaces that typesetting leaves between a number and its unit. */
export const GAP = ' {0,5}';

/** Also one line break, where text taken from a PDF wraps inside a figure. */
export const WRAP = String.raw`${GAP}(?:\n {0,2})?`;

export { HAN } from '../plain/han.ts';
