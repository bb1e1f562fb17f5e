import assert from 'node:assert/strict';
import { examine } from '../../../lib/evidence/index.ts';
import { deliver } from '../../../lib/server/catalogue/deliver.ts';
import { toAnswer } from '../../../lib/server/questions/answer.ts';

describe('delivering an answer again', () => {
  const text = '生产者应当在十日内向总局备案。';
  let answer, done, passages;
  beforeEach(() => {
    answer = toAnswer({ answer: `${text}[1]`, sources: [{ text, fields: [] }] }, { query: 'q', topK: 5 });
    [done, passages] = [[], new Map()];
  });
  const services: any = {
    settings: { RESULT_MAX_CHARS: 1000 },
    checks: { examine: async (job) => (done.push('check'), examine(job)) },
    citations: {
      get: async (_, uri) => passages.get(uri),
      put: (_, entries) => (passages = new Map(entries)),
    },
    records: { save: async () => (done.push('save'), { id: 'record' }) },
  };
  const delivering = (wantsDisplay = false) =>
    deliver(
      'answer',
      answer,
      [],
      { caller: { id: 'a', named: true }, audit: {}, wantsDisplay } as any,
      services,
    );

  it('checks and saves it once, for calls that joined and for repeats, which are not limited', async () => {
    const [first, joined] = await Promise.all([delivering(), delivering()]);
    assert.deepEqual([joined, await delivering(), done], [first, first, ['check', 'save']]);
  });

  it('saves no second record for a later call that wants a display', async () => {
    await delivering();
    const { display, structured } = await delivering(true);
    assert.deepEqual(
      [Boolean(display), structured.record_id, done],
      [true, 'record', ['check', 'save', 'check']],
    );
  });

  it('restores the citations that were pushed out meanwhile', async () => {
    await delivering();
    passages.clear();
    const { structured } = await delivering();
    assert.equal(passages.get(structured.sources[0].uri).text, text);
  });
});
