// How much one caller can slow another.
import { setTimeout as sleep } from 'node:timers/promises';
import { tokenFor } from '../../test/support/tokens.ts';
import { atOnce, median, type Part, ratio, timeOf } from '../measure.ts';
import {
  bodyOf,
  DRAFT_REPLY,
  fillQueue,
  largestDraft,
  launchBackend,
  launchSidecar,
  MAX_REPLY_BYTES,
  newQuestion,
  SLOTS,
} from '../rig.ts';
import { LARGE_TEXTS, largeReply } from '../texts.ts';

/** The pause spreads the calls over several of the other caller's jobs. */
async function medianOf(call: () => Promise<unknown>): Promise<number> {
  const times = [];
  for (let i = 0; i < 41; i++) times.push(await sleep(30).then(() => timeOf(call)));
  return median(times);
}

export const neighbours: Part = async (later) => {
  const large = largeReply(LARGE_TEXTS['Chinese prose'], MAX_REPLY_BYTES);
  const backend = await launchBackend(later, { draft: bodyOf(DRAFT_REPLY), large });
  const sidecar = await launchSidecar(later, backend, { ANSWER_WAIT_MS: '0' });
  const [quiet, heavy] = [tokenFor('quiet'), tokenFor('heavy')];
  const search = () => sidecar.search(quiet);
  const find = () => sidecar.call(quiet, 'find_passages', { query: newQuestion() });

  async function searchBeside(job: () => Promise<unknown>): Promise<[number, number]> {
    const idle = await medianOf(search);
    let measuring = true;
    const load = atOnce(SLOTS, async () => {
      while (measuring) await job();
    });
    const [beside] = await Promise.all([medianOf(search).finally(() => (measuring = false)), load]);
    return [idle, beside];
  }

  // Until V8 has compiled the checks, an idle search would look slow, and the ratios small.
  await atOnce(2, async (user) => {
    for (let i = 0; i < 100; i++) await sidecar.search(tokenFor(`warm-${user}`));
  });
  const drafts = await searchBeside(await largestDraft(sidecar, heavy));
  const replies = await searchBeside(() => sidecar.search(heavy, newQuestion('large')));
  const { record_id } = await sidecar.search(heavy, newQuestion('draft'));
  const workbooks = await searchBeside(() => sidecar.get(heavy, `/records/${record_id}.xlsx`));

  const idle = await medianOf(find);
  const { release, results } = await fillQueue(sidecar, backend, (token) => sidecar.search(token));
  const full = await medianOf(find);
  release();
  await results;
  return [
    ratio('Search, beside the largest drafts', drafts, 3),
    ratio('Search, beside the largest replies', replies, 3),
    ratio('Search, beside large workbooks', workbooks, 3),
    ratio('`find_passages`, with the queue full', [idle, full], 2),
  ];
};
