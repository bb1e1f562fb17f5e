const DIGITS = '⁰¹²³⁴⁵⁶⁷⁸⁹';

/** With its digits and signs in Unicode's raised forms, so that a power survives as plain text. */
export function raised(text: string): string {
  return text
    .replace(/\d/g, (digit) => DIGITS.charAt(Number(digit)))
    .replace(/[-−–－]/g, '⁻')
    .replaceAll('+', '⁺');
}
