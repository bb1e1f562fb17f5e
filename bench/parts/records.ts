import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { AnswerRecord, RecordList } from '../../lib/contract/record.ts';
import { toFile } from '../../lib/server/records/record-file.ts';
import { recordIdFor } from '../../lib/server/records/record-id.ts';
import type { Backend } from '../backend.ts';
import { FULL_SIDECARS } from '../contenders.ts';
import { launch, type Running } from '../launch.ts';
import { Load } from '../load.ts';
import { questionWith } from '../questions.ts';
import { figure, table } from '../report/table.ts';
import { median } from '../statistics.ts';
import { tokensFor } from '../tokens.ts';
import type { Part } from './part.ts';

const FEW = 100;
const PAGE_SIZE = 20;
const YEAR_MS = 365 * 24 * 60 * 60_000;

interface Page {
  name: string;
  token: string;
  query: string;
  /** What it must list. */
  ids: string[];
  times: number[];
}

/** One user has few records and another has very many. Each lists their newest and their oldest, by turns. */
export const records: Part = async ({ backend, sized }) => {
  const rounds = sized(51);
  const server = await launch(FULL_SIDECARS[0]!, backend.url);
  const tokens = tokensFor(2);
  const pages: Page[] = [];
  for (const [user, count] of [FEW, sized(100_000)].entries()) {
    const token = tokens[user]!;
    const ids = copyOverAYear(server, await recordOfNewAnswer(server, backend, token), count);
    const older = `?before=${ids.at(-PAGE_SIZE - 1)}`;
    pages.push(
      {
        name: `The newest of ${figure(count)}`,
        token,
        query: '',
        ids: ids.slice(0, PAGE_SIZE),
        times: [],
      },
      {
        name: `The oldest of ${figure(count)}`,
        token,
        query: older,
        ids: ids.slice(-PAGE_SIZE),
        times: [],
      },
    );
  }

  for (let round = 0; round < rounds; round++) {
    for (const { token, query, ids, times } of pages) {
      const startedAt = performance.now();
      const list = await get<RecordList>(server, `/records.json${query}`, token);
      times.push(performance.now() - startedAt);
      const readable = list.records.filter(({ question }) => question).map(({ id }) => id);
      assert.deepEqual(readable, ids, 'The list is wrong.');
    }
  }
  await server.stop();

  const base = median(pages[0]!.times);
  const rows = pages.map(({ name, times }) => [
    name,
    `${figure(median(times), 1)} ms`,
    figure(median(times) / base, 2),
  ]);
  const head = [`A page of ${PAGE_SIZE} records`, `Median time of ${rounds}`, 'Over the first row'];
  return { markdown: table(head, rows), targets: [] };
};

/** With three short passages, so that its copies fit on any disk. */
async function recordOfNewAnswer(server: Running, backend: Backend, token: string): Promise<AnswerRecord> {
  const { result } = await new Load(server, backend, [token], () => questionWith(1, 3, 50)).ask();
  return get(server, `/records/${result.structuredContent.record_id}.json`, token);
}

/** Returns the ids of the record and its copies, newest first. Not through the sidecar, which syncs each to disk. */
function copyOverAYear({ folder }: Running, record: AnswerRecord, count: number): string[] {
  const ids = [record.id];
  while (ids.length < count) {
    const at = Date.parse(record.time) - Math.round((ids.length * YEAR_MS) / count);
    const time = new Date(at).toISOString();
    const { text: id, ownerKey } = recordIdFor(record.asked_by, randomUUID(), at);
    const day = join(folder, 'records', ownerKey, time.slice(0, 10));
    mkdirSync(day, { recursive: true });
    writeFileSync(join(day, `${id}.json`), toFile({ ...record, id, time }).bytes);
    ids.push(id);
  }
  return ids;
}

async function get<T>({ url }: Running, path: string, token: string): Promise<T> {
  // A kept connection would time out unnoticed while the copies are written.
  const headers = { Authorization: `Bearer ${token}`, Connection: 'close' };
  const response = await fetch(new URL(path, url), { headers });
  assert.equal(response.status, 200, `${path} gave HTTP ${response.status}.`);
  return (await response.json()) as T;
}
