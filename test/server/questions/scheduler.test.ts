import assert from 'node:assert/strict';
import { hash, randomUUID } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { createRig, START } from './rig.ts';

const MINUTE = 60_000;

describe('the scheduler', () => {
  let rig;
  const setUp = (settings?, wrapStorage?) => (rig = createRig(settings, wrapStorage));
  const queries = () => rig.sent.map(({ query }) => query);
  afterEach(() => rig.close());

  it('returns pending in time, and gives the answer to the next call from one backend run', async () => {
    const { call, tick, sent } = setUp();
    const first = await call('a', 'q');
    await tick(44_999);
    assert.equal(first.result, undefined);
    await tick(1);
    assert.equal(first.result, 'answering');
    const second = await call('a', 'q', { token: 'renewed' });
    await sent[0].answer();
    assert.deepEqual([second.result, sent.length], ['q for a', 1]);
  });

  it('waits to the end when ANSWER_WAIT_MS is 0, with progress at least every 5 s', async () => {
    const { call, tick, sent } = setUp({ ANSWER_WAIT_MS: 0 });
    await call('b', 'other');
    const stages: string[] = [];
    const waiting = await call('a', 'q', { onProgress: (stage) => stages.push(stage) });
    for (const stage of ['queued', 'answering']) {
      for (let i = 0; i < 20; i++) {
        await tick(5000);
        assert.deepEqual(new Set(stages.splice(0)), new Set([stage]));
      }
      await sent.at(-1).answer();
    }
    assert.equal(waiting.result, 'q for a');
  });

  it('shares nothing between callers, or between different arguments', async () => {
    const { call, sent } = setUp({ BACKEND_CONCURRENCY: 9 });
    await call('a', 'q');
    await call('b', 'q');
    await call('a', 'q', { topK: 6 });
    assert.equal(sent.length, 3);
  });

  it('joins calls that arrive together, but only a few', async () => {
    const { begin, tick, sent } = setUp();
    const calls = Array.from({ length: 10 }, () => begin('a', 'q'));
    await tick(0);
    await sent[0].answer();
    assert.deepEqual(
      calls.map(({ result }) => result),
      [...Array(8).fill('q for a'), 'busy', 'busy'],
    );
    assert.equal(sent.length, 1);
  });

  const reasons = {
    'took over 5 s': () => rig.tick(5001),
    'went pending': () => rig.tick(45_000),
    'lost its caller': (first) => first.hangUp(),
  };
  for (const [reason, cause] of Object.entries(reasons)) {
    it(`keeps an answer that ${reason}, for 5 minutes and for that caller`, async () => {
      const { call, tick, sent } = setUp({ BACKEND_CONCURRENCY: 9 });
      await cause(await call('a', 'q'));
      await sent[0].answer();
      assert.equal((await call('a', 'q')).result, 'q for a');
      assert.equal((await call('b', 'q')).result, undefined);
      await tick(5 * MINUTE);
      assert.equal((await call('a', 'q')).result, 'q for a');
      await tick(1);
      await call('a', 'q');
      assert.deepEqual(
        sent.map(({ token }) => token),
        ['a', 'b', 'a'],
      );
    });
  }

  it('does not keep a quick answer, or a failure that was reported', async () => {
    const { call, tick, sent } = setUp();
    await call('a', 'q');
    await sent[0].answer();
    const second = await call('a', 'q');
    await tick(6000);
    await sent[1].fail();
    await call('a', 'q');
    assert.deepEqual([second.result, sent.length], ['backend_error', 3]);
  });

  it('reports a failure that nobody saw once, and then asks again', async () => {
    const { call, tick, sent } = setUp();
    await call('a', 'q');
    await tick(3 * MINUTE);
    await sent[0].fail('deadline');
    assert.equal((await call('a', 'q')).result, 'deadline');
    await call('a', 'q');
    assert.equal(sent.length, 2);
  });

  it("does not blame a renewed token for the old one's refusal", async () => {
    const { call, sent } = setUp();
    await (await call('a', 'q')).hangUp();
    await sent[0].fail('token_refused');
    await call('a', 'q', { token: 'renewed' });
    assert.equal(sent[1].token, 'renewed');
  });

  it('holds a slot until the backend ends, and never sends a question whose callers hung up', async () => {
    const { call, sent } = setUp();
    const [running, queued] = [await call('a', '1'), await call('b', '2'), await call('c', '3')];
    await running.hangUp();
    await queued.hangUp();
    assert.deepEqual(queries(), ['1']);
    await sent[0].answer();
    assert.deepEqual(queries(), ['1', '3']);
  });

  it('takes callers in turn', async () => {
    const { call, sent } = setUp();
    for (const query of ['a1', 'a2', 'a3', 'b1', 'b2', 'c1']) await call(query[0], query);
    for (let i = 0; i < 5; i++) await sent[i].answer();
    assert.deepEqual(queries(), ['a1', 'b1', 'c1', 'a2', 'b2', 'a3']);
  });

  it("sends a question with its caller's newest token", async () => {
    const { call, sent } = setUp();
    await call('b', 'first');
    await call('a', 'q', { token: 'old', issuedAt: 1 });
    await call('a', 'another', { token: 'new', issuedAt: 2 });
    await call('a', 'q', { token: 'old', issuedAt: 1 });
    await sent[0].answer();
    assert.deepEqual([sent[1].query, sent[1].token], ['q', 'new']);
  });

  it('goes back to the token of each question once the backend refuses the newest', async () => {
    const { call, sent } = setUp();
    await call('b', 'first');
    await call('a', '1', { token: 'signed out', issuedAt: 2 });
    await call('a', '2', { token: 'good', issuedAt: 1 });
    await sent[0].answer();
    await sent[1].fail('token_refused');
    assert.deepEqual([sent[1].token, sent[2].token], ['signed out', 'good']);
  });

  it("is busy past a caller's queue or the whole one", async () => {
    const { call } = setUp({ CALLER_QUEUE: 1, BACKEND_QUEUE: 2 });
    await call('a', '1');
    await call('a', '2');
    assert.match((await call('a', '3')).message, /busy.*too many questions waiting/);
    assert.equal((await call('b', '1')).result, undefined);
    assert.match((await call('c', '1')).message, /busy.*queue is full/);
  });

  for (const [away, expected] of [
    [2 * MINUTE - 1, ['first', 'q']],
    [2 * MINUTE, ['first']],
  ] as const) {
    it(`${expected.length === 2 ? 'keeps' : 'drops'} a pending question's place ${away} ms after its last call`, async () => {
      const { call, tick, sent } = setUp();
      await call('b', 'first');
      await call('a', 'q');
      await tick(MINUTE);
      const again = await call('a', 'q');
      await tick(45_000 + away);
      assert.equal(again.result, 'queued');
      await sent[0].answer();
      assert.deepEqual(queries(), expected);
    });
  }

  it('fails a question as busy after 5 minutes in the queue, even between two calls', async () => {
    const { call, tick } = setUp();
    await call('b', 'first');
    for (let i = 0; i < 3; i++) {
      await call('a', 'q');
      await tick(100_000);
    }
    assert.match((await call('a', 'q')).message, /busy.*5 minutes/);
    assert.deepEqual(queries(), ['first']);
  });

  it('rate-limits new questions, not joins or collections, and says when to try again', async () => {
    const { call, tick, sent } = setUp({ RATE_LIMIT_PER_MINUTE: 1, BACKEND_CONCURRENCY: 9 });
    await call('a', 'q');
    await tick(20_000);
    const joined = await call('a', 'q');
    await sent[0].answer();
    assert.deepEqual([joined.result, (await call('a', 'q')).result], ['q for a', 'q for a']);
    assert.match((await call('a', 'new')).message, /1 a minute\. Try again in 40 s/);
    await call('b', 'new');
    await tick(40_000);
    await call('a', 'new');
    assert.equal(sent.length, 3);
  });

  it('on a stop, fails queued and new questions, and is idle once the sent one is collected', async () => {
    const { call, tick, sent, scheduler } = setUp();
    await call('a', 'sent');
    await tick(45_000);
    const queued = await call('b', 'queued');
    scheduler.stop();
    assert.deepEqual([(await call('c', 'new')).result, queued.result], ['stopping', 'stopping']);
    await sent[0].answer();
    assert.equal(scheduler.idle, false);
    assert.equal((await call('a', 'sent')).result, 'sent for a');
    assert.deepEqual([scheduler.idle, sent.length], [true, 1]);
  });

  it('does not wait long for a caller who never comes back', async () => {
    const { call, tick, sent, scheduler } = setUp();
    await (await call('a', 'q')).hangUp();
    await sent[0].answer();
    await tick(30_000);
    assert.equal(scheduler.idle, true);
  });

  it('tells a stop when it becomes idle', async () => {
    const { call, tick, sent, scheduler } = setUp();
    await (await call('a', 'q')).hangUp();
    let idle = false;
    void scheduler.untilIdle().then(() => (idle = true));
    await sent[0].answer();
    await tick(29_999);
    assert.equal(idle, false);
    await tick(1);
    assert.equal(idle, true);
  });

  it('awaits the collection of an answer until Redis has confirmed it', async () => {
    let confirm;
    const { call, sent, scheduler } = setUp({}, (memory) => ({
      ...memory,
      store: (spec) => ({ ...memory.store(spec), put: (_owner, _entries, onShared) => (confirm = onShared) }),
    }));
    await (await call('a', 'q')).hangUp();
    await sent[0].answer();
    assert.equal(scheduler.idle, false);
    confirm();
    assert.equal(scheduler.idle, true);
  });

  it('asks afresh after a queued question was dropped', async () => {
    const { call, sent } = setUp();
    await call('b', 'first');
    await (await call('a', 'q')).hangUp();
    const again = await call('a', 'q');
    await sent[0].answer();
    await sent[1].answer();
    assert.equal(again.result, 'q for a');
  });

  it('joins a respelled question, sends the first words as typed, and gives every call one origin', async () => {
    const { call, tick, sent } = setUp();
    const first = await call('a', '限值是  多少？');
    await tick(6000);
    const joined = await call('a', '限值是 多少?');
    await sent[0].answer();
    await tick(1000);
    const collected = await call('a', '限值是 多少');
    assert.deepEqual(queries(), ['限值是  多少？']);
    const { id, ...origin } = first.answer.origin;
    assert.match(id, /^[\da-f-]{36}$/);
    assert.deepEqual(origin, {
      answeredAt: new Date(START + 6000).toISOString(),
      question: queries()[0],
      topK: 5,
    });
    assert.deepEqual(
      [joined.answer.origin, collected.answer.origin],
      [first.answer.origin, first.answer.origin],
    );
  });

  it('gives each backend run an origin of its own', async () => {
    const { call, sent } = setUp();
    const first = await call('a', 'q');
    await sent[0].answer();
    const second = await call('a', 'q');
    await sent[1].answer();
    assert.notEqual(first.answer.origin.id, second.answer.origin.id);
  });

  it('finds an answer under the key and in the format of 1.1.0', async () => {
    let answers, schema;
    const { call, sent } = setUp({}, (memory) => ({
      ...memory,
      store: (spec) => ((schema = spec.schema), (answers = memory.store(spec))),
    }));
    const origin = { id: randomUUID(), answeredAt: '2026-01-01T00:00:00.000Z', question: '限值？', topK: 5 };
    const stored = { answer: 'old', sources: [{ id: 'd', text: '文', fields: [['page', 3]] }], origin };
    answers.put('a', [[hash('sha256', 'a 5 限值', 'base64url'), schema.parse(stored)]]);
    assert.deepEqual([(await call('a', '限值？')).answer, sent], [stored, []]);
    assert.equal(schema.parse({ ...stored, contextTruncated: true }).contextTruncated, true);
  });

  it('lets no token with other claims stand in, join or collect', async () => {
    const { call, tick, sent } = setUp();
    const narrow = { token: 'narrow', grant: 'a public' };
    const wide = { token: 'wide', grant: 'a all', issuedAt: 1 };
    await call('b', 'first');
    const calls = [await call('a', 'q', narrow), await call('a', 'q', wide)];
    for (const i of [0, 1, 2]) await tick(6000).then(() => sent[i].answer());
    calls.push(await call('a', 'q', narrow));
    assert.deepEqual(
      calls.map(({ result }) => result),
      ['q for narrow', 'q for wide', 'q for narrow'],
    );
  });

  it('holds nothing of a call that hung up in the queue', async () => {
    const { call, scheduler } = setUp();
    await call('b', 'first');
    const held = await (async () => {
      const hangUp = new AbortController();
      const gone: any = { caller: { id: 'a', grant: 'a' }, signal: hangUp.signal };
      const asking = scheduler.run(gone, { query: 'q', topK: 5 }, () => assert.fail(gone));
      await rig.tick(0);
      hangUp.abort();
      await assert.rejects(asking, { outcome: 'hung_up' });
      return new WeakRef(hangUp.signal);
    })();
    await setImmediate();
    setFlagsFromString('--expose-gc');
    runInNewContext('gc')();
    assert.equal(held.deref(), undefined);
  });

  describe('when the backend is away', () => {
    const open = () => rig.sent.filter((request) => request.open);
    async function crowd(count) {
      setUp({ BACKEND_CONCURRENCY: 8, BACKEND_QUEUE: 200 });
      const calls = Array.from({ length: count }, (_, i) => rig.begin(`user ${i}`, 'q'));
      await rig.tick(0);
      return calls;
    }

    it('loses only the running questions and a few more to a restart of 2 s', async () => {
      const calls = await crowd(208);
      for (let ms = 0; ms <= 2000; ms += 100) {
        while (open().length > 0) await open()[0].breakOff();
        await rig.tick(100);
      }
      await rig.tick(1000);
      assert.equal(open().length, 1);
      await open()[0].answer();
      assert.equal(open().length, 8);
      while (open().length > 0) await open()[0].answer();
      assert.equal(calls.filter(({ result }) => result === 'unreachable').length, 10);
    });

    it('takes no answer to an earlier question as its return, and does not wait for one', async () => {
      await crowd(20);
      await rig.sent[0].breakOff();
      await rig.sent[1].answer();
      assert.equal(rig.sent.length, 8);
      await rig.tick(5000);
      assert.equal(rig.sent.length, 9);
    });

    it('sends each lone question at once', async () => {
      const { call, sent } = setUp();
      for (const i of [0, 1, 2]) {
        const lone = await call('a', 'q');
        await sent[i].breakOff();
        assert.equal(lone.result, 'unreachable');
      }
    });

    it('hands out no error of that time once it is back', async () => {
      const { call, tick, sent } = setUp({ BACKEND_CONCURRENCY: 2 });
      await call('a', 'q');
      await call('b', 'q');
      await tick(45_000);
      await sent[0].breakOff();
      await sent[1].fail();
      const again = await call('a', 'q');
      await sent[2].answer();
      await call('b', 'q');
      assert.deepEqual([again.result, sent.length], ['q for a', 4]);
    });
  });

  describe('when another replica runs the question', () => {
    let held;
    const elsewhere = (memory) => ({
      ...memory,
      claims: { awaitIfHeld: async () => held, take: async () => (held ? undefined : memory.claims.take()) },
    });

    it('waits without a slot, and runs it only once the claim has ended with no answer', async () => {
      const { call, tick, sent, load } = setUp({}, elsewhere);
      held = false;
      await call('b', 'first');
      const queued = await call('a', 'q');
      held = true;
      await sent[0].answer();
      await tick(10_000);
      assert.deepEqual([sent.length, load], [1, { queued: 0, active: 0 }]);
      held = false;
      await tick(250);
      await sent[1].answer();
      assert.equal(queued.result, 'q for a');
    });

    it('says that it is being answered, and does not take it over for a caller who has left', async () => {
      const { call, tick, sent, scheduler } = setUp({}, elsewhere);
      held = true;
      const waiting = await call('a', 'q');
      await tick(45_000);
      held = false;
      await tick(1000);
      assert.deepEqual([waiting.result, sent, scheduler.idle], ['answering', [], true]);
    });

    it('does not hold up a stop', async () => {
      const { call, tick, scheduler } = setUp({}, elsewhere);
      held = true;
      const waiting = await call('a', 'q');
      scheduler.stop();
      await tick(250);
      assert.deepEqual([waiting.result, scheduler.idle], ['stopping', true]);
    });
  });

  it('gives every collection of an answer the same object', async () => {
    const { call, tick, sent } = setUp();
    const first = await call('a', 'q');
    await tick(6000);
    await sent[0].answer();
    assert.equal((await call('a', 'q')).answer, first.answer);
  });

  it('does not replay a reply with no answer', async () => {
    const { call, tick, sent } = setUp();
    const first = await call('a', 'q');
    await tick(6000);
    await sent[0].answer(' ');
    await call('a', 'q');
    assert.deepEqual([first.result, sent.length], [' ', 2]);
  });

  it('gives a reply with no answer once to a caller who was told to come back', async () => {
    const { call, tick, sent, scheduler } = setUp();
    await call('a', 'q');
    await tick(45_000);
    await sent[0].answer(' ');
    assert.deepEqual([(await call('a', 'q')).result, scheduler.idle], [' ', true]);
    await call('a', 'q');
    assert.equal(sent.length, 2);
  });
});
