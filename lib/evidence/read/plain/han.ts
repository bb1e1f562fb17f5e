// Insides of character classes.
export const HAN = String.raw`\u4e00-\u9fff`;
export const HAN_DIGITS = '〇○零一二两三四五六七八九';
export const HAN_PLACES = '十百千万亿';
export const DIGITS = '0-9０-９';

/** The first characters of the words that follow a number and measure it. */
export const HAN_UNITS = '个日天周月年岁时分秒元万亿倍次米毫厘公千克吨度条章款项号';

/** The last characters of the words that lead up to a number: 不大于, 超过, 应在. */
export const BEFORE_A_NUMBER = '在于为过满到至第处足少每达之自';
