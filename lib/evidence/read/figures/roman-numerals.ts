const UNITS = ['', 'I', 'II', 'III', 'IV', 'V', 'VI', 'VII', 'VIII', 'IX'];

/** I to XXXIX in capitals, or one of the characters Ⅰ to Ⅻ. */
export const ROMAN = '(?:(?=[IVX])X{0,3}(?:IX|IV|V?I{0,3})(?<=[IVX])|[Ⅰ-Ⅻ])';

/** Undefined if the text is no Roman numeral. */
export function romanValue(numeral: string): number | undefined {
  const [, tens = '', units = ''] = /^(X*)(.*)$/.exec(numeral.normalize('NFKC').toUpperCase()) ?? [];
  return UNITS.includes(units) ? tens.length * 10 + UNITS.indexOf(units) : undefined;
}
