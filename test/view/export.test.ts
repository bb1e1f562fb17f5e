import assert from 'node:assert/strict';
import { hash } from 'node:crypto';
import { exportHtml } from '../../lib/view/export.tsx';
import { parsed } from './drawn.ts';
import { CHINESE, ENGLISH, MARKED_UP, recordOf } from './samples.ts';

const SHA256 = 'ab'.repeat(32);
const exported = (sample) => parsed(exportHtml(recordOf(sample), SHA256, 'en'));

describe('the export', () => {
  it('says what was asked, by whom and when, with the hashes', () => {
    const file = exported(ENGLISH);
    assert.equal(file.one('h1').text, ENGLISH.question);
    assert.deepEqual(file.texts('dd'), [
      'li · engineer',
      '2026-03-04 05:06:07 UTC',
      'record-one',
      '7f3a9c',
      '1.2.3',
      hash('sha256', ENGLISH.answer),
      SHA256,
    ]);
    assert.deepEqual(
      file.texts('.ev-hash'),
      ENGLISH.sources.map(({ text }) => `SHA-256 ${hash('sha256', text)}`),
    );
  });

  it('prints every statement, each beside its quotes', () => {
    const { statements } = recordOf(ENGLISH);
    const comparisons = exported(ENGLISH).all('.ev-comparison');
    assert.equal(comparisons.length, statements.length);
    assert.deepEqual(
      comparisons.flatMap((one) => one.texts('blockquote').slice(1)),
      statements.flatMap(({ evidence }) => evidence.map(({ quote }) => quote)),
    );
  });

  it('holds a passage whole, however long', () => {
    const text = '本条另有规定的除外。'.repeat(20_000);
    assert.equal(exported({ answer: '见[1]', sources: [{ text }] }).one('.ev-passage').text, text);
  });

  it('has no script or button, and links only within itself', () => {
    for (const file of [CHINESE, MARKED_UP].map(exported)) {
      assert.deepEqual(['script', 'button', 'img', 'link', 'iframe'].flatMap(file.all), []);
      const ids = file.all('.ev-source').map(({ attributes }) => `#${attributes.id}`);
      assert.deepEqual(new Set(file.all('a').map(({ attributes }) => attributes.href)), new Set(ids));
    }
  });
});
