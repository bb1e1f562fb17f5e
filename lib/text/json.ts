import { decodeUtf8 } from './utf8.ts';

/** Undefined unless the input is JSON, and if it is bytes, in UTF-8. The parser's own error would quote the input. */
export function parseJson(input: string | Uint8Array): unknown {
  try {
    return JSON.parse(typeof input === 'string' ? input : (decodeUtf8(input) ?? ''));
  } catch {
    return undefined;
  }
}

// JSON leaves these raw, but a terminal obeys them, and some readers split lines at them.
const LEFT_RAW = /[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;

/** JSON that is safe to print, and still parses to the same value. */
export function printableJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent).replace(
    LEFT_RAW,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Whether a parsed JSON value is an object with named fields. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Serializing and walking a parsed value both recurse, so hostile depth would overflow the stack. */
export function nestsDeeperThan(depth: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth === 0 || Object.values(value).some((inner) => nestsDeeperThan(depth - 1, inner));
}
