import type { ReplySource } from '../reply.ts';
import { shorten } from '../../text/cut.ts';
import { LOCATOR_KEYS } from './locator.ts';
import { OUR_SOURCE_FIELDS } from '../../contract/result.ts';

// Shared among a result's sources, so that a hundred of them are no larger than twenty.
const ALL_LABELS_CHARS = 6000;
const ALL_FIELDS_CHARS = 8000;
const MAX_VALUE_CHARS = 200;
const MAX_FIELDS_CHARS = 1000;
const PUNCTUATION_CHARS = 6;

export interface BoundedFields {
  doc_id: string | undefined;
  doc_title: string | undefined;
  passed: Record<string, unknown>;
  /** Something was shortened or left out. */
  cut: boolean;
}

/** A source's id, title and other fields, within its share of a result that has `count` sources. */
export function boundFields({ id, title, fields }: ReplySource, count: number): BoundedFields {
  const labelChars = Math.min(MAX_VALUE_CHARS, Math.floor(ALL_LABELS_CHARS / count));
  const doc_id = id && shorten(id, labelChars);
  const doc_title = title && shorten(title, labelChars);
  let cut = doc_id !== id || doc_title !== title;

  const passed: Record<string, unknown> = {};
  let room = Math.min(MAX_FIELDS_CHARS, Math.floor(ALL_FIELDS_CHARS / count));
  // The clause and page are part of the citation, so they get their room first.
  for (const [name, whole] of fields.toSorted(
    ([a], [b]) => Number(LOCATOR_KEYS.has(b)) - Number(LOCATOR_KEYS.has(a)),
  )) {
    if (OUR_SOURCE_FIELDS.has(name) || name === '__proto__') continue;
    const value = typeof whole === 'string' ? shorten(whole, labelChars) : whole;
    const chars = name.length + JSON.stringify(value).length + PUNCTUATION_CHARS;
    cut ||= value !== whole || chars > room;
    if (chars > room) continue;
    passed[name] = value;
    room -= chars;
  }
  return { doc_id, doc_title, passed, cut };
}
