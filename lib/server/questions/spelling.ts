const NUMERAL = /[\p{N}零一二两三四五六七八九十百千万亿]/u;
const HAN = /\p{Script=Han}/u;
const FULL_WIDTH = /[！-～]/g;
/** A run of spaces and of the marks that part clauses. */
const GAP = /[ ,;:?!()。、]+/g;
/** Not the `!` of a factorial. */
const LAST_MARKS = /(?:[ ?.。]|(?<!\d)!){1,6}$/;

/**
 * One spelling for the ways in which a model or a person retypes a question. It is only ever compared, never sent.
 * When in doubt it leaves a difference, which costs one backend run: letter case (mW, MW), raised digits (10²),
 * tabs and line breaks (a pasted table), and whatever stands between two numbers.
 */
export function plainSpelling(question: string): string {
  return (
    question
      .normalize('NFC')
      // This comma brings its own space: 1，500 is two numbers, and 1,500 is one.
      .replaceAll('，', ', ')
      .replace(FULL_WIDTH, (char) => char.normalize('NFKC'))
      .replace(/[“”]/g, '"')
      .replace(/[‘’]/g, "'")
      .replaceAll('\r\n', '\n')
      .replace(/\p{Space_Separator}+/gu, ' ')
      .replace(GAP, (gap, at: number, text: string) =>
        spacesMatter(text.charAt(at - 1), gap, text.charAt(at + gap.length)) ? gap : gap.replaceAll(' ', ''),
      )
      .replace(LAST_MARKS, '')
  );
}

function spacesMatter(before: string, gap: string, after: string): boolean {
  if (NUMERAL.test(before) && NUMERAL.test(after)) return true;
  // A space parts two words, but a change of script parts them already.
  return gap === ' ' && HAN.test(before) === HAN.test(after);
}
