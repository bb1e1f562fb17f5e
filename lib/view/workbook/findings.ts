// The columns that we add to a statement, or to a row of a draft's table.
import type { Verdict } from '../../contract/statement.ts';
import { cautionLines } from '../cautions.tsx';
import type { ExportJob } from '../export-job.ts';
import { exportTextsIn } from '../export-texts.ts';
import { textsIn } from '../texts/texts.ts';
import { problemText, verdictText } from '../verdict.tsx';
import type { Line } from './lines.ts';
import type { Cell } from './xlsx.ts';

/** In order, with their widths. */
export const FINDINGS = [
  ['quote', 52],
  ['verdict', 20],
  ['difference', 36],
  ['document', 26],
  ['clause', 13],
  ['page', 8],
  ['review', 24],
] as const;

const GRAVEST_FIRST: Verdict[] = ['differs', 'not_found', 'reworded', 'not_checked', 'linked'];

/** Several statements share the gravest of their verdicts, so that a filter on it finds their row. */
export function findingsOf(lines: Line[], { record, language }: ExportJob): Cell[] {
  const { display, notices } = record;
  const verdict = GRAVEST_FIRST.find((one) => lines.some((line) => line.verdict === one));
  if (!verdict) return [];
  const quotes = lines.flatMap((line) => line.quotes);
  const numbers = [...new Set(quotes.map(({ source }) => source))];
  const sources = numbers.map((n) => ({ n, ...display.sources[n - 1] }));
  const cautions = notices.filter(({ source = 0 }) => numbers.includes(source));
  const numbered = (n: number, text = '') => (numbers.length > 1 && text ? `[${n}] ${text}` : text);
  const words = verdictText(verdict, display.v, language);

  function differenceIn({ verdict, problem, text, here, inSource, added, leftOut }: Line): string[] {
    const texts = exportTextsIn(language);
    const parts = [
      [texts.here, here],
      [texts.inSource, inSource],
      [texts.added, added],
      [texts.leftOut, leftOut],
    ] as const;
    const said = [
      ...(verdict === 'differs' ? [problemText(problem, language)] : []),
      ...parts.flatMap(([label, list]) => (list.length > 0 ? label(texts.quoted(list)) : [])),
    ];
    // Among several, it must be clear which statement is meant.
    return lines.length > 1 && verdict !== 'linked'
      ? [`${texts.quoted([text])} ${verdictText(verdict, display.v, language)}`, ...said]
      : said;
  }

  return [
    [...new Set(quotes.map(({ source, text }) => numbered(source, text)))].join('\n'),
    verdict === 'differs' ? { text: words, look: 'conflict' } : words,
    [
      ...lines.flatMap(differenceIn),
      ...cautionLines({ ...record, notices: cautions, warnings: [] }, display, language),
    ].join('\n'),
    sources.map(({ n, title }) => `[${n}] ${title || textsIn(language).untitled}`).join('\n'),
    sources
      .map(({ n, clause }) => numbered(n, clause))
      .join('\n')
      .trim(),
    sources
      .map(({ n, page }) => numbered(n, page))
      .join('\n')
      .trim(),
  ];
}
