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
    await sleep(body.query.endsWith('slow') ? 400 : 30);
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
  const QUICK = { ANSWER_WAIT_MS: '300', RATE_LIMIT_PER_MINUTE: '100000' };

  async function startUnderLoad() {
    const cluster = await startCluster(later, QUICK);
    const callers: object[] = [];
    for (let i = 0; i < 6; i++) callers.push(await cluster.callerOf(cluster.replicas[i % 2]));
    const load = startLoad(cluster, callers);
    later(() => load.finish().catch(() => {}));
    await load.progress();
    return { ...cluster, load };
  }

  describe('while both run', () => {
    const atTheEnd = useLater(after);
    let cluster;
    before(
      async () =>
        void (cluster = await startCluster(atTheEnd, { ANSWER_WAIT_MS: '1000', RATE_LIMIT_PER_MINUTE: '2' })),
    );

    it('runs a question once that both are asked, even one too quick to be kept', async () => {
      const { backend, replicas, redis } = cluster;
      const caller = { token: tokenFor('twice') };
      const release = backend.hold();
      const first = collect(replicas[0].url, 'twice', caller);
      await until(() => runsOf(backend, 'twice') === 1);
      const second = collect(replicas[1].url, 'twice', caller);
      await redis.inspect(async (client) => {
        const [claim] = await client.keys('*:claim:*');
        await until(() => client.hexists(claim, 'awaited'));
      });
      release();
      assert.deepEqual(
        [statusOf(await first), await second, runsOf(backend, 'twice')],
        ['answered', await first, 1],
      );
    });

    it('counts questions against one rate limit', async () => {
      const caller = { token: tokenFor('limited') };
      for (const { url, port } of cluster.replicas)
        assert.equal(statusOf(await collect(url, `${port}`, caller)), 'answered');
      for (const { url } of cluster.replicas)
        assert.match(textOf(await search(url, 'one too many', caller)), /rate limit is 2/);
    });

    it("passes on the client's address, Host and Origin, and the sidecar's refusals", async () => {
      const { origin, url, agent, servedBy } = cluster;
      const body = searchBody({ query: '国六' });
      const headers = { Origin: origin, 'X-Forwarded-For': '127.0.0.9' };
      const reply = await send(url, { agent, body, headers, localAddress: '127.0.0.2' });
      assert.equal(reply.status, 200);
      assert.match((await servedBy(reply))!.log(), /"127\.0\.0\.2"/);
      assert.equal((await send(url, { agent, body, token: 'wrong' })).json.error, 'invalid_token');
      const tooLarge = await send(url, { agent, body: searchBody({ query: 'x'.repeat(540_000) }) });
      assert.deepEqual([tooLarge.status, tooLarge.json.jsonrpc], [413, '2.0']);
    });

    it('gives every key a version and an expiry, and stores no token, secret or username', async () => {
      const { backend, redis, origin, url, agent } = cluster;
      const caller = { agent, token: tokenFor('zhang.wei') };
      const release = backend.hold();
      await search(url, '国六', caller);
      release();
      await collect(url, '国六', caller);
      later(backend.hold());
      await search(url, 'still running', caller);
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
          const kinds = Object.keys(found).map((key) => key.split(':')[2]);
          return ['answer', 'citation', 'claim', 'questions', 'login-user'].every((kind) =>
            kinds.includes(kind),
          );
        });
        return found;
      });
      const everything = JSON.stringify(stored);
      assert.ok(everything.includes('十个工作日'));
      for (const secret of [...caller.token.split('.'), SECRET, 'zhang.wei', 'a-wrong-password'])
        assert.ok(!everything.includes(secret), secret);
    });
  });

  it("hands a stopped replica's pending answers and citations to the other, in both eras", async () => {
    const { backend, replicas, url, callerOf, servedBy } = await startCluster(later, QUICK);
    const caller = await callerOf(replicas[0]);
    const askInBoth = (query) =>
      Promise.all(
        Object.entries(ERAS).map(async ([era, asking]) => {
          const reply = await send(url, { ...caller, ...asking(`${query} ${era}`) });
          return `${statusOf(reply.json.result)} at ${replicas.indexOf((await servedBy(reply))!)}`;
        }),
      );
    const [{ uri, text }] = (await collect(url, 'cited', caller)).structuredContent.sources;
    const release = backend.hold();
    assert.deepEqual(await askInBoth('国六'), Array(2).fill('pending at 0'));
    await until(() => backend.active === 2);

    await replicas[0].drain();
    assert.deepEqual(await askInBoth('a new question'), Array(2).fill('pending at 1'));
    assert.deepEqual(
      await askInBoth('国六'),
      Array(2).fill('pending at 0'),
      'a refusal must not turn nginx away for good',
    );

    assert.equal(
      (await callTool(replicas[1].url, 'read_source', { uri }, { token: caller.token })).structuredContent
        .text,
      text,
    );
    assert.equal(
      (await callTool(replicas[1].url, 'read_source', { uri })).isError,
      true,
      "it is the caller's only",
    );
    release();
    assert.equal(await replicas[0].exitCode(), 0);
    for (const query of backend.asked.slice(1).map(({ body }) => body.query))
      assert.equal((await collect(url, query, caller)).structuredContent.answer, `${query} [1]`);
    assert.equal(backend.asked.length, 5);
  });

  it('moves a queued question unseen, signs in and is ready while any replica is, and says "ask again" when none is', async () => {
    const { backend, replicas, origin, url, agent, callerOf } = await startCluster(later, {
      BACKEND_CONCURRENCY: '1',
    });
    const caller = await callerOf(replicas[0]);
    // Requests with no token take turns, so each is sent twice.
    const twice = async (path, options) => {
      const go = () => send(origin + path, { ...options, agent, headers: { Authorization: undefined } });
      return [(await go()).status, (await go()).status];
    };
    const ready = () => twice('/readyz', { method: 'GET' });
    const signIn = () => twice('/login', { body: { username: 'li', password: PASSWORD } });
    const release = backend.hold();
    const sent = search(url, 'sent', caller);
    await until(() => backend.active === 1);
    const queued = search(url, 'queued', caller);
    await replicas[0].shows('ai_regulations_queue_depth 1');

    backend.hold()();
    await replicas[0].drain();
    assert.equal(statusOf(await queued), 'answered');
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
    release();
    assert.deepEqual([statusOf(await sent), backend.asked.length], ['answered', 2]);
  });

  it('runs no question twice when a replica restarts under load, and answers every call when one is killed', async () => {
    const { backend, replicas, load } = await startUnderLoad();
    await replicas[0].drain();
    assert.equal(await replicas[0].exitCode(), 0);
    await replicas[0].start();
    await load.progress();
    assert.equal(new Set(backend.asked.map(({ body }) => body.query)).size, backend.asked.length);

    await replicas[1].kill();
    await load.finish();
  });

  it("passes progress on at once, closes a killed replica's stream, and ends its claim only then", async () => {
    const { backend, replicas, url, callerOf } = await startCluster(later);
    const { token, agent } = await callerOf(replicas[0]);
    const release = backend.hold();
    const headers = {
      Authorization: `Bearer ${token}`,
      'Content-Type': 'application/json',
      Accept: 'application/json, text/event-stream',
    };
    let [heard, closed] = ['', false];
    request(url, { method: 'POST', headers, agent }, (response) => {
      response.on('data', (chunk) => (heard += chunk)).on('close', () => (closed = true));
    }).end(JSON.stringify(searchBody({ query: '国六' }, { progressToken: 1 })));
    await until(() => backend.active === 1);
    const waiting = search(replicas[1].url, '国六', { token });
    await until(() => heard.includes('notifications/progress'));
    assert.deepEqual([closed, backend.asked.length], [false, 1]);

    await replicas[0].kill();
    release();
    await until(() => closed);
    assert.equal(statusOf(await waiting), 'answered');
  });

  it('answers every call while Redis is killed or frozen, says so, and shares again after', async () => {
    const { redis, replicas, load } = await startUnderLoad();
    async function allAre(up) {
      for (const replica of replicas) {
        await replica.sharing(up);
        await until(
          () =>
            replica
              .log()
              .match(/(?<=Redis is )\w+/g)!
              .at(-1) === (up ? 'connected' : 'unavailable'),
        );
      }
    }
    for (const [begin, end] of [
      ['kill', 'restart'],
      ['freeze', 'thaw'],
    ]) {
      await redis[begin]();
      await allAre(false);
      await load.progress();
      await redis[end]();
      await allAre(true);
    }
    await load.finish();
    const [{ uri, text }] = (await collect(replicas[0].url, '国六', {})).structuredContent.sources;
    const read = () => callTool(replicas[1].url, 'read_source', { uri });
    await until(async () => (await read()).structuredContent?.text === text);
  });

  it('stops only once an answer is collected if Redis freezes as it lands, and starts while Redis is frozen', async () => {
    const { backend, redis, replicas } = await startCluster(later, QUICK);
    const [replica] = replicas;
    const release = backend.hold();
    assert.equal(statusOf(await search(replica.url, '国六')), 'pending');
    await replica.drain();
    redis.freeze();
    release();
    await replica.sharing(false);
    assert.equal((await search(replica.url, '国六')).structuredContent.answer, '国六 [1]');
    assert.equal(await replica.exitCode(), 0);

    await replica.start({ shared: false });
    assert.equal(statusOf(await collect(replica.url, '国六', {})), 'answered');
    redis.thaw();
    await replica.sharing(true);
  });
});
