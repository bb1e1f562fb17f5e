import assert from 'node:assert/strict';
import { startBackend } from '../../bench/backend.ts';
import { heaviest } from '../../bench/parts/heaviest.ts';
import { verdict } from '../../bench/report/targets.ts';
import { useLater } from './programs.ts';

describe('the memory limit in deploy/', function () {
  this.timeout(900_000);
  const later = useLater();

  it('holds the most calls and the largest replies, with both stores full and everything on', async () => {
    const backend = await startBackend();
    later(() => backend.close());
    const { markdown, targets } = await heaviest({ backend, python: undefined, sized: (count) => count });
    assert.deepEqual(targets.map(verdict), ['met'], markdown);
  });
});
