import assert from 'node:assert/strict';
import { hash } from 'node:crypto';
import { createRig } from './rig.ts';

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
      await tick(5 * MINUTE - 1);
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

  it('does not report an old outage to a caller who comes back later', async () => {
    const { call, tick, sent } = setUp();
    await (await call('a', 'q')).hangUp();
    await sent[0].fail('unreachable');
    await tick(10_000);
    assert.deepEqual([(await call('a', 'q')).result, sent.length], [undefined, 2]);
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
    assert.deepEqual(origin, { answeredAt: new Date(6000).toISOString(), question: queries()[0], topK: 5 });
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

  it('finds an answer that version 1.0 kept, and gives it one origin', async () => {
    let answers;
    const { call, sent } = setUp({}, (memory) => ({
      ...memory,
      store: (spec) => (answers = memory.store(spec)),
    }));
    answers.put('a', [[hash('sha256', 'a 5 限值？', 'base64url'), { answer: 'old', sources: [] }]]);
    const [first, second] = [await call('a', '限值？'), await call('a', '限值')];
    assert.deepEqual([first.result, first.answer.origin.question, sent], ['old', '限值？', []]);
    assert.deepEqual(second.answer.origin, first.answer.origin);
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
