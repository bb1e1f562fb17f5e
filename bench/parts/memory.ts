// The heaviest loads that the default limits admit, one after the other, on one sidecar.
import { deployed } from '../../test/support/deployed.ts';
import { tokenFor } from '../../test/support/tokens.ts';
import { startRedis } from '../../test/system/redis.ts';
import { atOnce, type Figure, type Part } from '../measure.ts';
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

const CALLS_EACH = 8;

export const memory: Part = async (later) => {
  const large = Object.values(LARGE_TEXTS).map(
    (piece, i) => [`large-${i}`, largeReply(piece, MAX_REPLY_BYTES)] as const,
  );
  const backend = await launchBackend(later, { draft: bodyOf(DRAFT_REPLY), ...Object.fromEntries(large) });
  const REDIS_URL = (await startRedis(later)).url;
  const sidecar = await launchSidecar(later, backend, { REDIS_URL, ANSWER_WAIT_MS: '0' });
  const figures: Figure[] = [];
  const notePeak = (name: string) =>
    figures.push({ name, value: sidecar.peakMib(), unit: ' MiB', atMost: deployed().limitMib });

  await sidecar.search(tokenFor());
  notePeak('After one search');

  const { release, results } = await fillQueue(sidecar, backend, (token) => {
    const query = newQuestion();
    return atOnce(CALLS_EACH, () => sidecar.search(token, query));
  });
  release();
  await results;
  notePeak(`A full queue, with ${CALLS_EACH} calls for each question`);

  // Each from a new caller, so that the store of citations fills.
  for (const [kind] of large)
    await atOnce(SLOTS, (i) => sidecar.search(tokenFor(`${kind}-${i}`), newQuestion(kind)));
  notePeak(`${SLOTS} of the largest replies at once`);

  await atOnce(2, async (i) => atOnce(CALLS_EACH, await largestDraft(sidecar, tokenFor(`drafter-${i}`))));
  notePeak(`${2 * CALLS_EACH} of the largest drafts at once`);

  return [...figures, { name: 'Checks lost', value: sidecar.lostChecks(), unit: '', atMost: 0 }];
};
