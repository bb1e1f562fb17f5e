import type { Plain } from './plain.ts';
import { type Changes, editsOf } from './rewrite.ts';

// Radicals that a PDF's font gives for the characters that look the same, and that Unicode does not equate with them.
const RADICALS =
  '⺠民 ⻁虎 ⻄西 ⻅见 ⻆角 ⻉贝 ⻋车 ⻓长 ⻔门 ⻘青 ⻙韦 ⻚页 ⻛风 ⻜飞 ⻝食 ⻢马 ⻣骨 ⻥鱼 ⻦鸟 ⻨麦 ⻩黄 ⻬齐 ⻮齿 ⻰龙 ⼾户';
const BULLETS = '\uf0b7\uf0a7\uf06c\uf06e\uf075\uf0d8\uf0fc';
const SPECIAL = new Map([
  ...RADICALS.split(' ').map((pair) => [pair.charAt(0), pair.charAt(1)] as const),
  // Word's bullets, from its symbol fonts.
  ...Array.from(BULLETS, (bullet) => [bullet, '•'] as const),
  ['㎡', 'm²'],
  ['㎥', 'm³'],
  ['㎠', 'cm²'],
  ['㎤', 'cm³'],
  ['㎟', 'mm²'],
  // Founder's typesetter, which sets many Chinese standards, keeps its decimal point in private use.
  ['\u{1001b0}', '.'],
  // Its bold letters come out as rare characters: 犌犅/犜 is GB/T.
  ['犌', 'G'],
  ['犅', 'B'],
  ['犜', 'T'],
]);

// Radicals, squared units, compatibility ideographs, ligatures, and the letters and digits of formulas.
const LOOK_ALIKE = String.raw`[\u2e80-\u2fd5\u3380-\u33df\uf900-\ufaff\ufb00-\ufb06\u{1d400}-\u{1d7ff}\u{2f800}-\u{2fa1d}\u{1001b0}犌犅犜${BULLETS}]`;
const ODD_SPACE = String.raw`[\u00a0\u2000-\u200a\u202f\u205f]`;
const INVISIBLE = String.raw`[\u00ad\u200b\u2060\ufeff]`;
const ODD = new RegExp(`${LOOK_ALIKE}|${ODD_SPACE}|(${INVISIBLE})`, 'gu');

// As pdfminer, Docling and pypdf write a glyph whose character they cannot tell.
const GLYPH = String.raw`\( ?(?:cid|CID) ?: ?\d{1,6} ?\)|\bcid:\d{1,6}|(?:GLYPH|glyph)(?:<[^<>\n]{1,120}>|\(cmap:\w{1,8}\))|/gid\d{5}|(?:/[GgCc][\dA-F]{2,5}){2,40}|[\ufffd\p{Co}]`;
const UNMAPPED = new RegExp(`(?:${GLYPH})(?: ?(?:${GLYPH})){0,999}`, 'gu');

// A glyph's name, and text that went through JSON twice.
const CODE_POINT = /\/uni([\dA-F]{4})|\\u([\dA-Fa-f]{4})/g;

export function codePoints({ text }: Plain): Changes {
  const edits = editsOf(text, CODE_POINT, ([, named, escaped]) =>
    String.fromCharCode(Number.parseInt(named ?? escaped ?? '', 16)),
  );
  return { edits };
}

export function lookAlikes({ text }: Plain): Changes {
  return {
    edits: editsOf(text, ODD, ([char, invisible]) =>
      invisible ? '' : (SPECIAL.get(char) ?? char.normalize('NFKC')),
    ),
  };
}

/** One U+FFFD stands for a run, so that a reader sees that something is lost, and no glyph's number is a figure. */
export function unmappedGlyphs({ text }: Plain): Changes {
  return { edits: editsOf(text, UNMAPPED, () => '\ufffd') };
}
