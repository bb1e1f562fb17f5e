import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { examine, unchecked } from '../../../lib/evidence/index.ts';
import { createChecks } from '../../../lib/server/checks/pool.ts';
import { startThreads } from '../../../lib/server/checks/threads.ts';
import { deployed } from '../../support/deployed.ts';

const FAULTY = new URL('faulty-tasks.ts', import.meta.url);

const job = (question = '', kind = 'answer'): any => ({
  kind,
  question,
  reply: { answer: '罚款6万元[1]。', sources: [{ id: 'a', title: '规定', text: '罚款5万元。', fields: [] }] },
  maxChars: 10_000,
});

function watched(threads?) {
  const [logged, counted]: any[][] = [[], []];
  const telemetry: any = {
    log: { error: (line) => logged.push(line) },
    metrics: { check: (outcome) => counted.push(outcome) },
  };
  return { checks: createChecks(telemetry, threads), logged, counted };
}

describe('the checks, in threads', () => {
  it('find what the main thread would', async () => {
    const { checks, counted } = watched();
    assert.deepEqual(await checks.examine(job(), 'wang'), examine(job()));
    assert.deepEqual(counted, ['done']);
  });

  it("refuse a caller's ninth draft or export, but no answer and no other caller", async () => {
    const { checks } = watched();
    const draft = (caller) => checks.examine(job('', 'draft'), caller);
    const admitted = [...Array.from({ length: 8 }, () => draft('wang')), draft('li')];
    admitted.push(checks.examine(job(), 'wang'));
    const refusal = { outcome: 'rate_limited', message: /8 drafts.*Wait for them/ };
    await assert.rejects(draft('wang'), refusal);
    await assert.rejects(checks.run('examine', job(), 'wang'), refusal);
    await Promise.all(admitted);
    await draft('wang');
  });

  it('start nothing once closed', async () => {
    const { checks } = watched();
    checks.close();
    assert.deepEqual(await checks.examine(job(), 'wang'), unchecked(job()));
    await assert.rejects(checks.run('examine', job(), 'wang'), { outcome: 'stopping' });
  });

  describe('when one fails', () => {
    let threads;
    before(() => void (threads = startThreads(FAULTY, 15_000)));
    after(() => threads.pool.destroy());

    for (const [fault, outcome, timeLimitMs = 15_000] of [
      ['throw', 'crashed'],
      ['exit', 'crashed'],
      ['hoard', 'out_of_memory'],
      ['spin', 'timeout', 200],
    ]) {
      it(`deliver the answer unchecked, and lose no other check (${fault})`, async () => {
        const { checks, logged, counted } = watched({ ...threads, timeLimitMs });
        const beside = watched(threads).checks;
        const [lost, other] = await Promise.all([
          checks.examine(job(fault), 'wang'),
          beside.examine(job(), 'li'),
        ]);
        assert.deepEqual(lost, unchecked(job(fault)));
        assert.ok('heapMib' in other);
        assert.deepEqual([logged.map((line) => line.outcome), counted], [[outcome], [outcome]]);
        assert.doesNotMatch(JSON.stringify(logged), /机密/);
      });
    }

    it('fail any other task with its cause', () =>
      assert.rejects(watched(threads).checks.run('examine', job('throw'), 'wang'), {
        outcome: 'internal_error',
        message: /failed.*tell the operator/,
      }));
  });

  it("keep their own memory limit under deploy/'s NODE_OPTIONS, as the main thread keeps its", () => {
    const program = `
      import { getHeapStatistics } from 'node:v8';
      import { startThreads } from './lib/server/checks/threads.ts';
      const { heapMib } = await startThreads(new URL('${FAULTY.href}')).pool.run({}, { name: 'examine' });
      console.log(JSON.stringify([heapMib, getHeapStatistics().heap_size_limit / 2 ** 20]));`;
    const printed = execFileSync(process.execPath, ['--import=tsx', '--input-type=module', '-e', program], {
      env: { ...process.env, ...deployed().env },
    });
    const [thread, main] = JSON.parse(String(printed));
    assert.ok(thread < 200 && main > 200 && main < 300, `${thread} and ${main} MiB`);
  });
});
