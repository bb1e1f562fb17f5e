const GROUPS: [from: string, to: string][] = [
  ['*_`\\\t\u00a0\u2002\u2003\u2009\u200b\u202f\u3000', ' '],
  ['‐‑‒–—―−－﹣', '-'],
  ['～〜', '~'],
  ['∕⁄', '/'],
  ['○', '〇'],
  ...Array.from('₁₂₃₄₅₆₇', (digit): [string, string] => [digit, digit.normalize('NFKC')]),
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

const FOLDED = new Map([
  ...GROUPS.flatMap(([variants, plain]) => variants.split('').map((variant) => [variant, plain] as const)),
  ...FULL_WIDTH.split('').map((variant) => [variant, variant.normalize('NFKC')] as const),
]);
const VARIANT = new RegExp(`[${[...FOLDED.keys()].join('').replace('\\', '\\\\')}]`, 'g');

/** Gives look-alike characters one form. Every character keeps its offset. */
export function fold(text: string): string {
  return text.replace(VARIANT, (variant) => FOLDED.get(variant) ?? variant);
}
