import { hash, randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { dayOf, recordIdFor } from '../../../lib/server/records/record-id.ts';
import { filesIn } from '../../support/files.ts';
import { send } from '../../support/wire.ts';

export const DAY_MS = 24 * 60 * 60_000;

const FORMAT_1 = fileURLToPath(new URL('format-1', import.meta.url));
const old = JSON.parse(readFileSync(join(FORMAT_1, filesIn(FORMAT_1, '.json')[0]), 'utf8'));

export const get = (url, path, token?) => send(new URL(path, url), { method: 'GET', token });

export function sourceOf(text, fields = {}) {
  const sha256 = hash('sha256', text);
  return { n: 1, text, sha256, uri: `regulations://source/${sha256.slice(0, 20)}`, ...fields };
}

/** Writes a record's file as a replica or a restore would. It is in format 1, unless `counts` are given. */
export function plant(root, { user = 'user-1', username, ageMs = 0, counts, ...fields }: any = {}) {
  const { text: id, time, ownerKey } = recordIdFor({ user }, randomUUID(), Date.now() - ageMs);
  const record = {
    ...old,
    ...(counts && { v: 2, display: { ...old.display, v: 2, counts } }),
    id,
    time: new Date(time).toISOString(),
    asked_by: { user, username },
    ...fields,
  };
  const path = join(root, ownerKey, dayOf(time), `${id}.json`);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, JSON.stringify(record));
  return { id, path, ownerKey, time: record.time };
}
