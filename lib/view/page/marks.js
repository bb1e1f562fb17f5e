const NUMERAL = '\\d０-９〇零一二两三四五六七八九十百千万亿';
const STARTS_WITH_NUMERAL = new RegExp(`^[${NUMERAL}]`);

/** Splits an answer into plain text, `flagged` figures, and marks that `cite` a source. Joined, they are the answer. */
export function splitAnswer({ answer, sources, warnings }) {
  const figures = warnings.flatMap(({ figure }) => figure || []).sort((a, b) => b.length - a.length);
  const pattern = new RegExp(`(${figures.map(asWritten).join('|') || '(?!)'})|[[【](\\d{1,3})[\\]】]`, 'g');
  const parts = [];
  let end = 0;
  for (const { 0: text, 1: figure, 2: number, index } of answer.matchAll(pattern)) {
    const cite = Number(number);
    if (!figure && !sources.some(({ n }) => n === cite)) continue;
    parts.push({ text: answer.slice(end, index) }, figure ? { text, flagged: true } : { text, cite });
    end = index + text.length;
  }
  return [...parts, { text: answer.slice(end) }];
}

/** A warning spells its figure on one line, without Markdown's emphasis, and cuts a long one with "…". */
function asWritten(figure) {
  const characters = Array.from(figure.replace(/\s|(?<=.)…$/g, ''), (one) =>
    one.replace(/[\\^$.*+?()[\]{}|]/, '\\$&'),
  );
  // A flagged 5日 must not light up inside 15日 or 2.5日, nor a flagged 30 inside 300.
  const before = STARTS_WITH_NUMERAL.test(figure) ? `(?<![${NUMERAL}]|\\d[.,])` : '';
  const after = /\d$/.test(figure) ? '(?!\\d|[.,]\\d)' : '';
  return before + characters.join('[\\s*`]{0,8}') + after;
}
