// A backend run is the dearest thing that a call can cost.
import { setTimeout as sleep } from 'node:timers/promises';
import { seededRandom } from '../../test/support/random.ts';
import { tokenFor } from '../../test/support/tokens.ts';
import { search } from '../../test/support/wire.ts';
import { type Later, newFolder } from '../../test/system/programs.ts';
import { startRedis } from '../../test/system/redis.ts';
import { atOnce, type Figure, type Part } from '../measure.ts';
import { fillQueue, launchBackend, launchSidecar, newQuestion, SLOTS } from '../rig.ts';
import { replyOf } from '../texts.ts';

// One real second takes this many milliseconds here.
const SECOND = 30;
// Half of them may go to a replica that is down.
const TRIES = 20;
const SETTINGS = { ANSWER_WAIT_MS: String(45 * SECOND) };

export const runs: Part = async (later) => [
  ...(await slowAnswers(later)),
  ...(await rollingRestart(later)),
  await backendRestart(later),
];

async function slowBackend(later: Later) {
  const backend = await launchBackend(later);
  backend.answer = ({ query }: { query: string }) =>
    sleep((5 + seededRandom(query).below(86)) * SECOND, replyOf(query));
  return backend;
}

/** Asks as a model does: again after an error or `pending`. */
async function isDelivered(urlOf: (attempt: number) => string, token: string): Promise<boolean> {
  const query = newQuestion();
  for (let attempt = 0; attempt < TRIES; attempt++) {
    const result = await search(urlOf(attempt), query, { token }).catch(() => undefined);
    if (result?.structuredContent?.answer?.trim() === replyOf(query).answer.trim()) return true;
  }
  return false;
}

function figuresOf(name: string, asked: boolean[], backend: any): Figure[] {
  const delivered = asked.filter(Boolean).length;
  const detail = `${asked.length} questions`;
  return [
    {
      name: `${name}: runs per answer`,
      value: backend.asked.length / delivered,
      unit: '',
      atMost: 1,
      detail,
    },
    { name: `${name}: answers lost`, value: asked.length - delivered, unit: '', atMost: 0 },
  ];
}

async function slowAnswers(later: Later): Promise<Figure[]> {
  const backend = await slowBackend(later);
  const { url } = await launchSidecar(later, backend, SETTINGS);
  const asked: boolean[] = [];
  await atOnce(SLOTS, async (user) => {
    for (let i = 0; i < 5; i++) asked.push(await isDelivered(() => url, tokenFor(`user-${user}`)));
  });
  return figuresOf('Slow answers', asked, backend);
}

async function rollingRestart(later: Later): Promise<Figure[]> {
  const backend = await slowBackend(later);
  const settings = { ...SETTINGS, REDIS_URL: (await startRedis(later)).url, RECORDS_DIR: newFolder(later) };
  const launch = () => launchSidecar(later, backend, settings);
  const replicas = await atOnce(2, launch);
  const asked: boolean[] = [];
  let restarting = true;
  const users = atOnce(2 * SLOTS, async (user) => {
    // Each try goes to the other replica, which is the worst that a balancer can do.
    const urlOf = (attempt: number) => replicas[(user + attempt) % 2]!.url;
    while (restarting) asked.push(await isDelivered(urlOf, tokenFor(`user-${user}`)));
  });
  for (const i of [0, 1]) {
    await sleep(100 * SECOND);
    await replicas[i]!.stop();
    replicas[i] = await launch();
  }
  restarting = false;
  await users;
  return figuresOf('Rolling restart', asked, backend);
}

async function backendRestart(later: Later): Promise<Figure> {
  const backend = await launchBackend(later);
  const sidecar = await launchSidecar(later, backend, { ANSWER_WAIT_MS: '0' });
  const { results } = await fillQueue(sidecar, backend, (token) =>
    search(sidecar.url, newQuestion(), { token }),
  );
  await backend.stop();
  await sleep(2000);
  await launchBackend(later, {}, backend.port);
  const all = await results;
  const value = all.filter(({ isError }) => isError).length;
  const detail = `${all.length} questions`;
  return { name: 'Backend down for 2 s: questions failed', value, unit: '', atMost: SLOTS + 5, detail };
}
