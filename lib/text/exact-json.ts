import { createScanner } from 'jsonc-parser';
import { parseJson } from './json.ts';

/**
 * Like `parseJson`, but an integer that a number cannot hold, such as a 64-bit id, becomes a string of its digits.
 * On Node 20, a reviver sees such an integer only after it has been rounded.
 */
export function parseExactJson(text: string): unknown {
  // Every integer of 15 digits is safe, and the scan costs far more than the parse.
  if (!/\d{16}/.test(text)) return parseJson(text);
  const scanner = createScanner(text, true);
  let exact = '';
  let copied = 0;
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const token = text.slice(scanner.getTokenOffset(), scanner.getPosition());
    if (!/^-?\d+$/.test(token) || Number.isSafeInteger(Number(token))) continue;
    exact += `${text.slice(copied, scanner.getTokenOffset())}"${token}"`;
    copied = scanner.getPosition();
  }
  return parseJson(exact + text.slice(copied));
}
