import { type Fields, LAYER_KEYS, PAGE_RANGE_KEYS } from '../../evidence/index.ts';
import { parseExactJson } from '../../text/exact-json.ts';
import { isRecord } from '../../text/json.ts';

/** A source whose pages count from 0, with every page as the PDF numbers it: its own, and those in `metadata`. */
export function countedFromOne(source: Fields, depth = 2): Fields {
  return Object.fromEntries(
    Object.entries(source).map(([name, value]) => {
      if (PAGE_RANGE_KEYS.includes(name)) return [name, Array.isArray(value) ? value.map(next) : next(value)];
      if (depth === 0 || !LAYER_KEYS.includes(name)) return [name, value];
      const layer = typeof value === 'string' ? parseExactJson(value) : value;
      return [name, isRecord(layer) ? countedFromOne(layer, depth - 1) : value];
    }),
  );
}

/** A negative page means "unknown", and stays so. */
function next(page: unknown): unknown {
  if (typeof page === 'number') return page < 0 ? page : page + 1;
  if (typeof page !== 'string' || page.trim().startsWith('-')) return page;
  return page.replace(/\d+(?:\.\d+)?/g, (digits) => String(Number(digits) + 1));
}
