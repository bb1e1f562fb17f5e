import assert from 'node:assert/strict';
import { RecordFacts, RecordHead } from '../../lib/view/record-head.tsx';
import { drawn } from './drawn.ts';
import { ENGLISH, recordOf } from './samples.ts';

describe("a record's head", () => {
  const record = { ...recordOf(ENGLISH), time: '2026-03-04T22:06:07.089Z' };

  it('has the title, the kind, a readable name and the local time with its zone, and no id', () => {
    const draft = { ...record, kind: 'draft', question: 'Memo', asked_by: { user: '7c1e', username: 'li' } };
    assert.equal(
      drawn({ record: draft, timeZone: 'Asia/Shanghai' }, RecordHead).text,
      'MemoRecord of a draft · li · 2026-03-05 06:06 GMT+8',
    );
  });

  it('leaves the ids and hashes to the facts', () => {
    assert.deepEqual(drawn({ record, sha256: 'ab' }, RecordFacts).texts('dd'), [
      'li · engineer',
      'record-one',
      '7f3a9c',
      '1.2.3',
      record.answer_sha256,
      'ab',
    ]);
  });
});
