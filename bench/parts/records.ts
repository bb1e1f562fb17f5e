// Lists, searches and sources in a folder that has been in use for years.
import assert from 'node:assert/strict';
import { hash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { recordIdFor } from '../../lib/server/records/record-id.ts';
import { deployed } from '../../test/support/deployed.ts';
import { tokenFor } from '../../test/support/tokens.ts';
import { callTool } from '../../test/support/wire.ts';
import { newFolder } from '../../test/system/programs.ts';
import { atOnce, byTurns, type Part, ratio, timeOf } from '../measure.ts';
import { bodyOf, launchBackend, launchSidecar, newQuestion, type Sidecar } from '../rig.ts';
import { repeated, replyOf } from '../texts.ts';

const [FEW, MANY, USERS, PAGE, ROUNDS] = [100, 100_000, 500, 20, 21];
const YEAR_MS = 365 * 24 * 60 * 60_000;

const uriOf = (user: string, n: number) =>
  `regulations://source/${hash('sha256', `${user} ${n}`).slice(0, 20)}`;

/** Copies of a record over the last year, each with its own question and first source. The sidecar would sync each. */
function writeCopies(folder: string, record: any, user: string, count: number, padding = ''): void {
  const [first, ...others] = record.sources;
  const asked_by = { ...record.asked_by, user };
  for (let n = 0; n < count; n++) {
    const at = Date.parse(record.time) - Math.round((n * YEAR_MS) / count);
    const time = new Date(at).toISOString();
    const { text: id, ownerKey } = recordIdFor(asked_by, `${user} ${n}`, at);
    const text = `${first.text}（${n}）${padding}`;
    const sources = [{ ...first, text, sha256: hash('sha256', text), uri: uriOf(user, n) }, ...others];
    const question = `召回计划何时备案？（${user} 的第${n}问）`;
    const day = join(folder, ownerKey, time.slice(0, 10));
    mkdirSync(day, { recursive: true });
    writeFileSync(
      join(day, `${id}.json`),
      JSON.stringify({ ...record, id, time, asked_by, question, sources }),
    );
  }
}

function lister(sidecar: Sidecar, token: string, query: string, rows: number) {
  return async () => {
    const { records, incomplete } = await sidecar.get(token, `/records.json${query}`);
    assert.deepEqual([records.length, Boolean(incomplete)], [rows, false], `The list ${query} is wrong.`);
  };
}

export const records: Part = async (later) => {
  // Short, so that its copies fit on any disk.
  const short = replyOf('short', 1, 60);
  const backend = await launchBackend(later, {
    short: bodyOf({ ...short, sources: short.sources.slice(0, 2) }),
  });
  const launch = (RECORDS_DIR: string) => launchSidecar(later, backend, { RECORDS_DIR, LOG_LEVEL: 'debug' });
  const first = await launch(newFolder(later));
  const { record_id } = await first.search(tokenFor(), newQuestion('short'));
  const record = await first.get(tokenFor(), `/records/${record_id}.json`);
  await first.stop();

  const team = newFolder(later);
  for (let user = 0; user < USERS; user++) writeCopies(team, record, `user-${user}`, MANY / USERS);
  writeCopies(team, record, 'large', PAGE, repeated('The maker keeps its records. ', 8 * 2 ** 20));
  const startOn = (folder: string) => async () => (await launch(folder)).kill();
  const starts = await byTurns(3, startOn(newFolder(later)), startOn(team));

  const sidecar = await launch(team);
  const auditor = tokenFor('auditor', { role: 'auditor' });
  // One record matches, so the search can stop at no full page.
  const search = `?user=*&q=${encodeURIComponent('user-77 的第150问')}`;
  const indexMs = await timeOf(sidecar.untilIndexed);
  const [small, large] = ['user-1', 'large'].map((user) => lister(sidecar, tokenFor(user), '', PAGE));
  const searches = await byTurns(ROUNDS, small!, lister(sidecar, auditor, search, 1));
  const pages = await byTurns(ROUNDS, small!, large!);
  await atOnce(16, large!);
  const teamMib = sidecar.peakMib();
  await sidecar.stop();

  // A URI is looked for among its caller's records only, so here one caller has them all.
  const owned = newFolder(later);
  writeCopies(owned, record, 'few', FEW);
  writeCopies(owned, record, 'many', MANY);
  const second = await launch(owned);
  const read = (user: string, n: number) =>
    callTool(second.url, 'read_source', { uri: uriOf(user, n) }, { token: tokenFor(user) });
  await second.untilIndexed();
  const reader = (user: string, count: number) => async (round: number) =>
    assert.ok(
      !(await read(user, Math.floor((round * count) / (ROUNDS + 1)))).isError,
      'A URI was not found.',
    );
  const uris = await byTurns(ROUNDS, reader('few', FEW), reader('many', MANY));

  return [
    ratio("The start, over an empty folder's", starts, 2),
    { name: 'The first indexing, in the background', value: indexMs / 1000, unit: ' s' },
    ratio("An auditor's search, over a first page", searches, 20),
    ratio('A page of 8 MiB records, over small ones', pages, 3),
    ratio("A URI among one user's 100,000, over 100", uris, 3),
    {
      name: 'Peak memory',
      value: Math.max(teamMib, second.peakMib()),
      unit: ' MiB',
      atMost: deployed().limitMib,
    },
  ];
};
