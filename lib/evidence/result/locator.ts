// Where in its document a passage stands. The backend's names for this are unknown, so these are the usual ones.

const CLAUSE_KEYS = [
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

export const LOCATOR_KEYS = new Set([...CLAUSE_KEYS, ...PAGE_KEYS, 'page_end']);

/** The clause and page as a person cites them, from those fields that the backend gave. */
export function locatorOf(fields: Record<string, unknown>): string[] {
  const parts: string[] = [];
  for (const key of CLAUSE_KEYS) {
    const clause = given(fields[key]);
    if (clause !== undefined && !parts.includes(clause)) parts.push(clause);
  }
  let first: string | undefined;
  for (const key of PAGE_KEYS) first ??= given(fields[key]);
  const last = given(fields.page_end) ?? first;
  if (last !== undefined)
    parts.push(first === undefined || first === last ? `p. ${last}` : `pp. ${first}-${last}`);
  return parts;
}

function given(value: unknown): string | undefined {
  return typeof value === 'number' || (typeof value === 'string' && value.trim()) ? String(value) : undefined;
}
