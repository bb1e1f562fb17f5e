import { COMMANDS } from './latex-commands.ts';

// Spaces match no token: a formula ignores them, and parsers put one between all digits and letters.
const TOKEN = new RegExp(
  [
    String.raw`\\(?:text(?:rm|bf|it|normal)?|mbox) ?\{(?<words>[^{}\\]*)\}`,
    String.raw`(?<layout>\\begin ?\{array\} ?\{[^{}]*\}|\\(?:begin|end|tag|label|hspace|phantom|color|textcolor)\*? ?\{[^{}]*\}|\\m?kern ?-?[\d.]+ ?[a-z]{2})`,
    // A backslash is doubled in text that went through JSON twice.
    String.raw`\\{1,2}(?<command>[A-Za-z]{2,})|\\(?:\\(?=[%,]))?(?<escaped>[^])`,
    String.raw`-?\d+|\S`,
  ].join('|'),
  'g',
);
// 3~6 was meant as a range, but 80~000 and a parser's 3 ~ 5 0 0 are thousands.
const TIE_AS_A_RANGE = /(?<=\d ?)~(?= ?-?\d)(?! ?0 ?\d| \d \d \d(?! \d))/g;
const SPACE_BETWEEN_DIGITS = /(?<=[\d.] ?)\\[,;: ](?= ?\d(?!\d))/g;
const SPACE_IN_A_NUMBER = /(?<=\d[.,]) (?=\d)|(?<=\d) (?=\.\d|\d{3}(?!\d))/g;

type Tokens = Iterator<RegExpExecArray, undefined>;

/** A formula as one would type it: ≤120km/h. Raised and lowered parts stay as ^{…} and _{…}. */
export function readFormula(formula: string): string {
  const source = formula.replace(TIE_AS_A_RANGE, '\\sim ').replace(SPACE_BETWEEN_DIGITS, '');
  const tokens = source.matchAll(TOKEN);
  let text = '';
  for (const token of tokens) text += readToken(token, tokens);
  return text.replace(/ +/g, ' ').replace(SPACE_IN_A_NUMBER, '').trim();
}

function readToken({ 0: token, groups = {} }: RegExpExecArray, rest: Tokens): string {
  const { words, layout, command, escaped } = groups;
  if (words !== undefined) return words.replace(/(?<=(?:^| )\S) (?=\S(?: |$))/g, '');
  if (layout) return ' ';
  if (command) return readCommand(command, rest);
  if (escaped === '!') return '';
  if (escaped) return /[\s,;:\\]/.test(escaped) ? ' ' : (COMMANDS.get(escaped) ?? escaped);
  if (token === '{') return readGroup(rest);
  if (token === '^' || token === '_') return script(token, readArgument(rest).trim());
  if (token === '~' || token === '&') return ' ';
  return token === '}' || token === '$' ? '' : token;
}

function readCommand(name: string, rest: Tokens): string {
  // The space parts a fraction from the whole number before it.
  if (/^[dt]?frac$/.test(name)) return ` ${readArgument(rest)}/${readArgument(rest)}`;
  if (name === 'textsuperscript') return script('^', readArgument(rest));
  return COMMANDS.get(name) ?? ` ${name} `;
}

function readGroup(rest: Tokens): string {
  let text = '';
  for (let token = rest.next().value; token && token[0] !== '}'; token = rest.next().value) {
    text += readToken(token, rest);
  }
  return text;
}

function readArgument(rest: Tokens): string {
  const token = rest.next().value;
  if (!token) return '';
  // A style belongs to what follows it: NO_\mathrm{x}.
  const isStyle = COMMANDS.get(token.groups?.command ?? '') === '';
  return isStyle ? readArgument(rest) : readToken(token, rest);
}

function script(sign: string, text: string): string {
  return /^(?:°[CF]?|′*)$/.test(text) ? text : `${sign}{${text}}`;
}
