import assert from 'node:assert/strict';
import { hash } from 'node:crypto';
import { exportName } from '../../lib/view/export-job.ts';
import { exportHtml } from '../../lib/view/export.tsx';
import { parsed } from './drawn.ts';
import { CHINESE, ENGLISH, MARKED_UP, recordOf, withVerdicts } from './samples.ts';

const SHA256 = 'ab'.repeat(32);
const jobOf = (record): any => ({ record, sha256: SHA256, url: '', language: 'en', timeZone: 'UTC' });
const exported = (sample) => parsed(exportHtml(jobOf(recordOf(sample))));

describe('the export', () => {
  it('says what was asked, by whom and when, with the hashes', () => {
    const file = exported(ENGLISH);
    assert.equal(file.one('h1').text, ENGLISH.question);
    assert.match(file.one('time').text, /^2026-03-04 05:06/);
    assert.deepEqual(file.one('footer').texts('dd'), [
      'li · engineer',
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

  it('prints every statement beside its provision, says what reworded means, and leaves out a draft’s questions', () => {
    const { result, display } = withVerdicts({
      kind: 'draft',
      questions: [{ question: 'a private question' }],
    });
    const file = parsed(exportHtml(jobOf({ ...recordOf(ENGLISH), ...result, display })));
    assert.deepEqual([file.all('.ev-said').length, file.all('.ev-provision').length], [7, 5]);
    assert.match(file.text, /“Reworded” means/);
    assert.doesNotMatch(file.text, /private|language model/);
  });

  it('is titled and named by the reader’s date and the start of the question', () => {
    const job = jobOf({ ...recordOf(ENGLISH), question: `GB/T 1: "x"?\n\u202e${'𠮷'.repeat(60)}` });
    assert.match(parsed(exportHtml(job)).one('title').text, /^2026-03-04 GB\/T 1: "x"\? 𠮷{37}…$/u);
    assert.match(
      exportName({ ...job, timeZone: 'America/Los_Angeles' }, 'xlsx'),
      /^2026-03-03 GB T 1 x 𠮷{37}… rd-one\.xlsx$/u,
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
