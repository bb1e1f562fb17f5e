// Where in its document a passage stands. The backend's names for this are unknown, so these are the usual ones.
import type { Fields } from './layers.ts';

export const CLAUSE_KEYS = [
  'clause',
  'clause_number',
  'clause_no',
  'article',
  'article_number',
  'section_number',
  'section',
  'section_title',
];
const PAGE_KEYS = ['page', 'page_number', 'page_no', 'page_start'];
export const PAGE_RANGE_KEYS = [...PAGE_KEYS, 'page_end'];

export const LOCATOR_KEYS = new Set([...CLAUSE_KEYS, ...PAGE_RANGE_KEYS]);

export function isPageKey(name: string): boolean {
  return PAGE_KEYS.includes(name);
}

/** The clause and page as a person cites them, from those fields that the backend gave. */
export function locatorOf(fields: Fields): string[] {
  const page = pageOf(fields);
  const pages = page === undefined ? [] : [`${/^\d+-\d+$/.test(page) ? 'pp.' : 'p.'} ${page}`];
  return [...clausesOf(fields), ...pages];
}

/** A clause may have a number and a title. */
export function clausesOf(fields: Fields): string[] {
  return [...new Set(CLAUSE_KEYS.flatMap((key) => given(fields[key]) ?? []))];
}

/** One page, or a range such as `3-4`. */
export function pageOf(fields: Fields): string | undefined {
  const [first] = PAGE_KEYS.flatMap((key) => givenPage(fields[key]) ?? []);
  const last = givenPage(fields.page_end) ?? first;
  return first === undefined || first === last ? last : `${first}-${last}`;
}

/** No document has a page 0 or -1: a parser writes those for "unknown", or counts from zero. */
export function givenPage(value: unknown): string | undefined {
  const page = given(value);
  return Number.parseFloat(page ?? '') <= 0 ? undefined : page;
}

function given(value: unknown): string | undefined {
  return typeof value === 'number' || (typeof value === 'string' && value.trim()) ? String(value) : undefined;
}
