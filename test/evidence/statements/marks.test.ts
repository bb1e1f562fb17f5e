import assert from 'node:assert/strict';
import { citedNumbers } from '../../../lib/evidence/statements/marks.ts';

const cited = (answer: string) => [...citedNumbers(answer)].sort((a, b) => a - b);

describe('citedNumbers', () => {
  it('reads a mark in any of its usual forms', () => {
    for (const mark of [
      '[2]',
      '【2】',
      '［２］',
      '[^2]',
      '[ 2 ]',
      '[来源2]',
      '[Source 2]',
      '【2†source】',
      '\\[2\\]',
    ]) {
      assert.deepEqual(cited(`十日内${mark}。`), [2], mark);
    }
  });

  it('reads lists and ranges', () => {
    for (const marks of ['[1][2][3]', '[1,2, 3]', '[1-3]', '【1、2，3】', '[1, 2–3]', '[3-1]']) {
      assert.deepEqual(cited(marks), [1, 2, 3], marks);
    }
  });

  it('takes no document number, year or interval for a mark', () => {
    assert.deepEqual(cited('国发[2019]3号，国发[98]12号，[2020]，[0, 5]，[50-120]，[a]，[1.5]，[]'), []);
  });

  it('reads a mark before a number', () => {
    assert.deepEqual(cited('见[1]3号车'), [1]);
  });
});
