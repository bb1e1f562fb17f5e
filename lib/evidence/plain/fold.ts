const GROUPS: [from: string, to: string][] = [
  ['*_`\\\t\u00a0\u2002\u2003\u2009\u200b\u202f\u3000', ' '],
  ['‐‑‒–—―−－', '-'],
  ['～〜', '~'],
  ['∕⁄', '/'],
  ['○', '〇'],
  ['µ', 'μ'],
  ['￥', '¥'],
  ['﹪', '%'],
  ['萬', '万'],
  ['億', '亿'],
  ['兩', '两'],
  ['個', '个'],
  ['條', '条'],
];
// Not the comma or the colon: between digits, their full-width forms part two numbers.
const FULL_WIDTH =
  '０１２３４５６７８９％．／＄（）ＡＢＣＤＥＦＧＨＩＪＫＬＭＮＯＰＱＲＳＴＵＶＷＸＹＺａｂｃｄｅｆｇｈｉｊｋｌｍｎｏｐｑｒｓｔｕｖｗｘｙｚ';

const FOLDED = new Uint16Array(0x10000);
for (const [variants, plain] of GROUPS)
  for (const variant of variants) FOLDED[variant.charCodeAt(0)] = plain.charCodeAt(0);
for (const variant of FULL_WIDTH) FOLDED[variant.charCodeAt(0)] = variant.normalize('NFKC').charCodeAt(0);

/** Gives look-alike characters one form and blanks Markdown emphasis. Every character keeps its offset. */
export function fold(text: string): string {
  // Unlike replace() with a callback, this costs no more on a text made of nothing but variants.
  let bytes: Buffer | undefined;
  for (let at = 0; at < text.length; at++) {
    const code = FOLDED[text.charCodeAt(at)];
    if (code) (bytes ??= Buffer.from(text, 'utf16le')).writeUInt16LE(code, 2 * at);
  }
  return bytes?.toString('utf16le') ?? text;
}
