import { isPageKey, pageOf, plainText, type ReplySource } from '../../evidence/index.ts';
import type { Settings } from '../../server/config/settings.ts';
import { shorten } from '../../text/cut.ts';
import { type Finding, verdicts } from '../finding.ts';
import type { SentField } from './sent-fields.ts';

const { pass, warn, skip } = verdicts('page');

export const PAGE_ZERO = {
  message: 'A source is on page 0. If the backend counts from 0, every page that is cited is one too early.',
  fix: 'Set BACKEND_FIRST_PAGE=0',
};

export function isPageZero([name, value]: [string, unknown]): boolean {
  return isPageKey(name) && (value === 0 || value === '0');
}

/** Only the PDF can tell from which number the backend counts pages, unless a page 0 happens to come. */
export function checkPage(
  sources: ReplySource[],
  fields: SentField[],
  { BACKEND_FIRST_PAGE }: Settings,
): Finding {
  const paged = sources.find((source) => source.text && pageIn(source) !== undefined);
  const sample = paged ? `${passageStart(paged)} ` : '';
  const [first = ''] = sources.filter(({ text }) => text).map((source) => `${passageStart(source)} `);
  if (BACKEND_FIRST_PAGE === 1 && fields.some(({ name, value }) => isPageZero([name, value]))) {
    return warn((sample || first) + PAGE_ZERO.message, PAGE_ZERO.fix);
  }
  if (!paged) return skip('No source has a page.');
  const [side, other] = BACKEND_FIRST_PAGE === 1 ? ['next', 0] : ['previous', 1];
  return pass(
    `${sample}Compare that with the PDF. If it is on the ${side} page, set BACKEND_FIRST_PAGE=${other}`,
  );
}

/** A passage's first words, with the document and the page that a citation would name. */
export function passageStart(source: ReplySource): string {
  const page = pageIn(source);
  const place = `${shorten(source.title ?? source.id ?? 'an untitled document', 80)}${page === undefined ? '' : `, page ${page}`}`;
  return `A passage of ${place}, starts "${shorten(plainText(source.text), 80)}".`;
}

function pageIn({ fields }: ReplySource): ReturnType<typeof pageOf> {
  return pageOf(Object.fromEntries(fields));
}
