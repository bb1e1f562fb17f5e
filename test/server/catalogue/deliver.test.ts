import assert from 'node:assert/strict';
import { deliver } from '../../../lib/server/catalogue/deliver.ts';
import { toAnswer } from '../../../lib/server/questions/answer.ts';
import { createCitations } from '../../../lib/server/records/citations.ts';
import { createMemoryStorage } from '../../../lib/server/store/memory-storage.ts';

describe('delivering an answer again', () => {
  const reply = {
    answer: '生产者应在十日内向总局备案[1]。',
    sources: [{ text: '生产者应当在十日内向总局备案。', fields: [] }],
  };
  const newContext = () => ({
    caller: { id: 'a' },
    citations: createCitations(createMemoryStorage()),
    maxChars: 1000,
  });

  it('runs no check a second time, since repeats are not limited', async () => {
    const [answer, context] = [toAnswer(reply, { query: 'q', topK: 5 }), newContext()];
    const first = await deliver(answer, context);
    assert.equal(first.result.statements[0].verdict, 'linked');
    assert.equal((await deliver(answer, context)).result, first.result);
  });

  it('does the work once for calls that joined, though the record is still being saved', async () => {
    let saves = 0;
    const records = { save: () => Promise.resolve({ id: `record ${++saves}`, sha256: '' }) };
    const context = { ...newContext(), caller: { id: 'a', named: true }, records };
    const answer = toAnswer(reply, { query: 'q', topK: 5 });
    const [first, second] = await Promise.all([deliver(answer, context), deliver(answer, context)]);
    assert.equal(second, first);
    assert.equal(saves, 1);
  });

  it('restores the citations that were pushed out meanwhile', async () => {
    const [answer, emptied] = [toAnswer(reply, { query: 'q', topK: 5 }), newContext()];
    const { result } = await deliver(answer, newContext());
    await deliver(answer, emptied);
    assert.equal(
      (await emptied.citations.get('a', result.sources[0].uri)).text,
      '生产者应当在十日内向总局备案。',
    );
  });
});
