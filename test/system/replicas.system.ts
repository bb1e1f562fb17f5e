import assert from 'node:assert/strict';
import { request } from 'node:https';
import { setTimeout as sleep } from 'node:timers/promises';
import { PASSWORD, replyTo } from '../support/backend.ts';
import { SECRET, tokenFor } from '../support/tokens.ts';
import { callTool, search, searchBody, send, stateless, textOf, until } from '../support/wire.ts';
import { startCluster } from './cluster.ts';
import { useLater } from './programs.ts';

const ERAS = {
  'the initialize era': (query) => ({ body: searchBody({ query }) }),
  '2026-07-28': (query) => stateless(searchBody({ query })),
};

const statusOf = (result) => result.structuredContent?.status ?? textOf(result);
const runsOf = (backend, query) => backend.asked.filter(({ body }) => body.query === query).length;

/** Calls again while the result is `pending`, as a model is told to. */
async function collect(url, query, caller) {
  let result;
  await until(async () => statusOf((result = await search(url, query, caller))) !== 'pending', 30_000);
  return result;
}

/** Callers who each ask one question after another, half of them slow enough to go `pending`. */
function startLoad({ backend, url }, callers) {
  backend.answer = async (body) => {
    await sleep(body.query.endsWith('slow') ? 700 : 30);
    return replyTo(body);
  };
  const answered = callers.map(() => 0);
  let stopping = false;
  const running = Promise.all(
    callers.map(async (caller, i) => {
      for (let n = 0; n < 500 && !stopping; n++) {
        const query = `caller ${i} question ${n} ${(i + n) % 2 ? 'slow' : 'quick'}`;
        const result = await collect(url, query, caller);
        assert.equal(result.structuredContent?.answer, `${query} [1]`, textOf(result));
        answered[i]++;
      }
    }),
  );
  running.catch(() => (stopping = true));
  return {
    /** Resolves once every caller has had a new question answered. */
    async progress() {
      const before = [...answered];
      await Promise.race([running, until(() => answered.every((n, i) => n >= before[i] + 2), 60_000)]);
    },
    async finish() {
      stopping = true;
      await running;
      return answered.reduce((sum, n) => sum + n);
    },
  };
}

describe('two replicas behind nginx, on Redis', () => {
  const later = useLater();
  const startQuick = (settings = {}) =>
    startCluster(later, { ANSWER_WAIT_MS: '1500', RATE_LIMIT_PER_MINUTE: '100000', ...settings });

  async function startUnderLoad() {
    const cluster = await startQuick({ ANSWER_WAIT_MS: '300' });
    const callers: object[] = [];
    for (let i = 0; i < 12; i++) callers.push(await cluster.callerOf(cluster.replicas[i % 2]));
    const load = startLoad(cluster, callers);
    later(() => load.finish().catch(() => {}));
    await load.progress();
    return { ...cluster, load };
  }

  for (const [era, asking] of Object.entries(ERAS)) {
    it(`hands a pending question's answer from a stopped replica to the other, in ${era}`, async () => {
      const { backend, replicas, url, callerOf, servedBy } = await startQuick();
      const [first, second] = replicas;
      const caller = await callerOf(first);
      const ask = async (query) => {
        const reply = await send(url, { ...caller, ...asking(query) });
        return [statusOf(reply.json.result), replicas.indexOf((await servedBy(reply))!)];
      };
      const release = backend.hold();
      assert.deepEqual(await ask('国六'), ['pending', 0]);
      await until(() => backend.active === 1);

      await first.drain();
      assert.deepEqual(await ask('a new question'), ['pending', 1]);
      assert.deepEqual(await ask('国六'), ['pending', 0], 'a refusal must not turn nginx away for good');

      release();
      assert.equal(await first.exitCode(), 0);
      await second.sharing(true);
      assert.equal((await collect(url, '国六', caller)).structuredContent.answer, '国六 [1]');
      assert.equal(statusOf(await collect(url, 'a new question', caller)), 'answered');
      assert.deepEqual([runsOf(backend, '国六'), runsOf(backend, 'a new question')], [1, 1]);
    });
  }

  it("reads one replica's citation on the other, for its caller only", async () => {
    const { replicas, url, callerOf } = await startQuick();
    const caller = await callerOf(replicas[0]);
    const [{ uri, text }] = (await collect(url, '国六', caller)).structuredContent.sources;
    await replicas[0].drain();
    await replicas[0].exitCode();

    assert.equal((await callTool(url, 'read_source', { uri }, caller)).structuredContent.text, text);
    const stranger = { ...caller, token: tokenFor('stranger') };
    assert.equal((await callTool(url, 'read_source', { uri }, stranger)).isError, true);
  });

  it('moves a queued question to the other replica, unseen by its caller', async () => {
    const { backend, replicas, url, callerOf } = await startCluster(later, { BACKEND_CONCURRENCY: '1' });
    const caller = await callerOf(replicas[0]);
    const release = backend.hold();
    const sent = search(url, 'sent', caller);
    await until(() => backend.active === 1);
    const queued = search(url, 'queued', caller);
    await replicas[0].shows('ai_regulations_queue_depth 1');

    await replicas[0].drain();
    await until(() => backend.active === 2);
    release();
    assert.deepEqual([statusOf(await sent), statusOf(await queued)], ['answered', 'answered']);
    assert.equal(backend.asked.length, 2);
  });

  it('signs in and is ready while any replica is, and says "ask again" when none is', async () => {
    const { backend, replicas, origin, url, agent, callerOf } = await startQuick();
    const caller = await callerOf(replicas[0]);
    // Requests with no token take turns, so each is sent twice.
    const twice = async (path, options) => {
      const go = () => send(origin + path, { ...options, agent, headers: { Authorization: undefined } });
      return [(await go()).status, (await go()).status];
    };
    const ready = () => twice('/readyz', { method: 'GET' });
    const signIn = () => twice('/login', { body: { username: 'li', password: PASSWORD } });
    backend.hold();
    await search(url, 'holds the replica open', caller);
    await until(() => backend.active === 1);

    await replicas[0].drain();
    assert.deepEqual([...(await ready()), ...(await signIn())], [200, 200, 200, 200]);
    await replicas[1].kill();
    assert.deepEqual(await signIn(), [200, 200]);
    assert.equal(backend.logins.length, 4);
    for (const status of await ready()) assert.ok([502, 503].includes(status), String(status));

    for (const token of Array.from({ length: 8 }, (_, i) => tokenFor(`user ${i}`))) {
      const { status, json } = await send(url, { agent, token, body: searchBody({ query: 'new' }) });
      assert.deepEqual([status, json.result.isError], [200, true]);
      assert.match(textOf(json.result), /ask again/);
    }
  });

  it("passes on the client's address, Host and Origin, and the sidecar's refusals", async () => {
    const { origin, url, agent, servedBy } = await startQuick();
    const body = searchBody({ query: '国六' });
    const headers = { Origin: origin, 'X-Forwarded-For': '127.0.0.9' };
    const reply = await send(url, { agent, body, headers, localAddress: '127.0.0.2' });
    assert.equal(reply.status, 200);
    assert.match((await servedBy(reply))!.log(), /"127\.0\.0\.2"/);
    assert.equal((await send(url, { agent, body, token: 'wrong' })).json.error, 'invalid_token');
    const tooLarge = await send(url, { agent, body: searchBody({ query: 'x'.repeat(70_000) }) });
    assert.deepEqual([tooLarge.status, tooLarge.json.jsonrpc], [413, '2.0']);
  });

  it('loses no answer in a rolling restart under load', async () => {
    const { backend, replicas, load } = await startUnderLoad();
    const questions = () => new Set(backend.asked.map(({ body }) => body.query)).size;
    const repeats = () => backend.asked.length - questions();
    for (const replica of replicas) {
      const before = repeats();
      await replica.drain();
      assert.equal(await replica.exitCode(), 0);
      await load.progress();
      assert.equal(repeats(), before, 'a stop must repeat no question');

      await replica.start();
      await load.progress();
      // Each of its 6 callers may have one question running on the other, which it cannot know of.
      assert.ok(repeats() <= before + 6, `its return repeated ${repeats() - before} questions`);
    }
    assert.equal(await load.finish(), questions());
  });

  it('answers every call when a replica is killed under load', async () => {
    const { replicas, load } = await startUnderLoad();
    await replicas[0].kill();
    await load.progress();
    await load.finish();
  });

  it("passes progress on at once, and closes a killed replica's stream", async () => {
    const { backend, replicas, url, callerOf } = await startCluster(later);
    const { token, agent } = await callerOf(replicas[0]);
    backend.hold();
    const headers = {
      Authorization: `Bearer ${token}`,
      'Content-Type': 'application/json',
      Accept: 'application/json, text/event-stream',
    };
    let [heard, closed] = ['', false];
    request(url, { method: 'POST', headers, agent }, (response) => {
      response.on('data', (chunk) => (heard += chunk)).on('close', () => (closed = true));
    }).end(JSON.stringify(searchBody({ query: '国六' }, { progressToken: 1 })));
    await until(() => heard.includes('notifications/progress'));
    assert.equal(closed, false);
    await replicas[0].kill();
    await until(() => closed);
  });

  const OUTAGES = { killed: ['kill', 'restart'], frozen: ['freeze', 'thaw'] };
  for (const [outage, [begin, end]] of Object.entries(OUTAGES)) {
    it(`answers every call while Redis is ${outage}, says so, and shares again after`, async () => {
      const { redis, replicas, load } = await startUnderLoad();
      const lastWordOnRedis = (replica) =>
        replica
          .log()
          .match(/Redis is \w+/g)
          .at(-1);
      await redis[begin]();
      for (const replica of replicas) {
        await replica.sharing(false);
        await until(() => lastWordOnRedis(replica) === 'Redis is unavailable');
      }
      await load.progress();

      await redis[end]();
      await load.finish();
      for (const replica of replicas) {
        await replica.sharing(true);
        await until(() => lastWordOnRedis(replica) === 'Redis is connected');
      }
      const [{ uri, text }] = (await collect(replicas[0].url, '国六', {})).structuredContent.sources;
      const read = () => callTool(replicas[1].url, 'read_source', { uri });
      await until(async () => (await read()).structuredContent?.text === text);
    });
  }

  it('starts, serves and stops while Redis is frozen', async () => {
    const { redis, replicas } = await startQuick();
    const [replica] = replicas;
    redis.freeze();
    await replica.drain();
    assert.equal(await replica.exitCode(), 0);
    await replica.start({ shared: false });
    assert.equal(statusOf(await collect(replica.url, '国六', {})), 'answered');
    redis.thaw();
    await replica.sharing(true);
  });

  it('waits for an answer to be collected if Redis freezes just as it lands during a stop', async () => {
    const { backend, redis, replicas } = await startQuick({ ANSWER_WAIT_MS: '300' });
    const [replica] = replicas;
    const release = backend.hold();
    assert.equal(statusOf(await search(replica.url, '国六')), 'pending');
    await replica.drain();
    redis.freeze();
    release();
    await replica.sharing(false);
    assert.equal((await search(replica.url, '国六')).structuredContent.answer, '国六 [1]');
    assert.equal(await replica.exitCode(), 0);
  });

  it('counts questions against one rate limit', async () => {
    const { replicas } = await startCluster(later, { RATE_LIMIT_PER_MINUTE: '2' });
    for (const { url, port } of replicas) assert.equal(statusOf(await search(url, `${port}`)), 'answered');
    for (const { url } of replicas)
      assert.match(textOf(await search(url, 'one too many')), /rate limit is 2/);
  });

  it('gives every key a version and an expiry, and stores no token, secret or username', async () => {
    const { backend, redis, origin, url, agent } = await startQuick();
    const caller = { agent, token: tokenFor('zhang.wei') };
    const release = backend.hold();
    await search(url, '国六', caller);
    release();
    await collect(url, '国六', caller);
    await send(`${origin}/login`, { agent, body: { username: 'zhang.wei', password: 'a-wrong-password' } });

    const stored = await redis.inspect(async (client) => {
      const found = {};
      await until(async () => {
        for (const key of await client.keys('*')) {
          assert.match(key, /^ai-regulations:v1:/);
          assert.notEqual(await client.pttl(key), -1, `${key} never expires`);
          const type = await client.type(key);
          if (type === 'hash') found[key] = await client.hgetall(key);
          else found[key] = await (type === 'zset' ? client.zrange(key, 0, '-1') : client.get(key));
        }
        return new Set(Object.keys(found).map((key) => key.split(':')[2])).size >= 6;
      });
      return found;
    });
    assert.deepEqual(
      new Set(Object.keys(stored).map((key) => key.split(':')[2])),
      new Set(['answer', 'citation', 'questions', 'login-address', 'login-user', 'probe']),
    );
    const everything = JSON.stringify(stored);
    assert.ok(everything.includes('十个工作日'));
    for (const secret of [...caller.token.split('.'), SECRET, 'zhang.wei', 'a-wrong-password'])
      assert.ok(!everything.includes(secret), secret);
  });
});
