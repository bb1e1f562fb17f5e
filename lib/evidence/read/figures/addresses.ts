import { HAN } from '../plain/han.ts';
import type { Span } from '../plain/plain.ts';
import { spanOf } from '../plain/rewrite.ts';
import { type Figure, isName } from './figure.ts';

const IN_A_URL = String.raw`[\w#%&*+,./:;=?@~!$-]`;
const ADDRESS = new RegExp(
  [
    String.raw`\b(?:[a-z][a-z\d]{1,11}://|www\.)${IN_A_URL}+`,
    String.raw`(?<![\w.-])(?:[\w.-]{1,64}@)?(?:[\w-]{1,63}\.){1,5}(?:com|cn|org|gov|net|edu|eu|int|io)\b(?:[/:]${IN_A_URL}+)?`,
    // Clause 4.2.1.3 looks the same, but no clause has such a first number.
    String.raw`(?<![\d.])(?:1[2-9]\d|2\d\d|10(?=[\d.]{6,12}:))(?:\.\d{1,3}){3}(?::\d{2,5})?(?:/${IN_A_URL}+)?`,
    String.raw`(?<![\w/])(?:[a-z]:\\|\.{0,2}/[a-z]{3,20}/)[\w./\\-]+(?:\?${IN_A_URL}+)?`,
    String.raw`(?<![\w/])(?:localhost:|(?:images?|files?|docs?|uploads?|static)/)${IN_A_URL}+`,
    // A UUID, or a hash as a chunk's id.
    String.raw`\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b|\b(?=\d{0,63}[a-f])[\da-f]{16,64}\b|(?<=\b(?:chunk|id)[ :_-]{1,2})[\da-f]{6,15}\b`,
  ].join('|'),
  'gi',
);

const EXTENSION = String.raw`\.(?:pdf|docx?|xlsx?|pptx?|txt|md|csv|jsonl?|xml|html?|wps|ofd|zip|png|jpe?g|gif|svg|webp|bmp|tiff?)(?![a-z\d])`;
// After these, a name may hold spaces.
const NAME_OPENS = String.raw`(?:来源|出处|文件名?|source|file)[:：] ?|[“"]`;
// Chinese has no spaces, so a name starts after the word that points to it.
const STEM = String.raw`(?<=《)[^《》\n]{1,120}|(?<=${NAME_OPENS})[^，。；,;:：|“"\n]{1,80}|(?:(?:GB|QC|HJ|ISO)(?:/?T)? )?(?:(?![见据])[\w./\\()（）〔〕—+${HAN}-]){1,120}`;
const FILE_NAME = new RegExp(`${EXTENSION}(?<=(${STEM})${EXTENSION})`, 'gi');
const STANDARD_ALONE = /^(?:GB|QC|HJ|ISO)[/_ T]{0,3}[\d.—-]+$/i;

/** URLs, mail addresses, paths and ids. Nothing in them is a figure. */
export function findAddresses(text: string): Span[] {
  return Array.from(text.matchAll(ADDRESS), spanOf);
}

/** Not a name that is only a standard's number, since "GB 7258-2017.pdf" names that standard. */
export function findFileNames(text: string): Span[] {
  return [...text.matchAll(FILE_NAME)]
    .map(({ index, 1: stem = '' }) => ({ start: index - stem.length, end: index, stem }))
    .filter(({ stem }) => !STANDARD_ALONE.test(stem));
}

/** What is left of a figure that stands in a file's name. The name claims nothing, but may be a document's title. */
export function inFileName(figure: Figure): Figure | undefined {
  if (figure.kind === undefined || figure.kind === 'number') return undefined;
  // With a unit, it is more likely the sentence that runs into the name: 应在15日内提交report.pdf.
  return isName(figure) || figure.kind === 'date' ? { ...figure, needs: [] } : figure;
}
