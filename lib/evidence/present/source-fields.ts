import type { ReplySource } from '../reply.ts';
import { shorten } from '../../text/cut.ts';
import { LOCATOR_KEYS } from '../read/fields/locator.ts';
import { lessPassage } from '../read/fields/layers.ts';
import { isStatusKey } from '../read/fields/status.ts';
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
export function boundFields({ id, title, text, fields }: ReplySource, count: number): BoundedFields {
  const labelChars = Math.min(MAX_VALUE_CHARS, Math.floor(ALL_LABELS_CHARS / count));
  const doc_id = id && shorten(id, labelChars);
  const doc_title = title && shorten(title, labelChars);
  let cut = doc_id !== id || doc_title !== title;

  const passed: Record<string, unknown> = {};
  let room = Math.min(MAX_FIELDS_CHARS, Math.floor(ALL_FIELDS_CHARS / count));
  for (const [name, whole] of passedFields(fields).toSorted(([a], [b]) => rankOf(a) - rankOf(b))) {
    const shortened = typeof whole === 'string' ? shorten(whole, labelChars) : whole;
    // A copy of the passage is no loss, since the result gives it as `text`.
    const value = charsOf(name, shortened) <= room ? shortened : lessPassage(shortened, text);
    const chars = charsOf(name, value);
    cut ||= shortened !== whole || chars > room;
    if (chars > room) continue;
    passed[name] = value;
    room -= chars;
  }
  return { doc_id, doc_title, passed, cut };
}

/** The backend's fields, less those that have one of our names. */
export function passedFields(fields: ReplySource['fields']): ReplySource['fields'] {
  return fields.filter(([name]) => !OUR_SOURCE_FIELDS.has(name) && name !== '__proto__');
}

/** The clause, page and status are part of the citation, so they get their room first. */
function rankOf(name: string): number {
  return LOCATOR_KEYS.has(name) || isStatusKey(name) ? 0 : 1;
}

function charsOf(name: string, value: unknown): number {
  return name.length + JSON.stringify(value).length + PUNCTUATION_CHARS;
}
