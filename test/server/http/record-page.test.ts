import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { useStacks } from '../../support/stack.ts';

const statusOf = async (url, path) => (await fetch(new URL(path, url), { method: 'HEAD' })).status;

describe('the record page over HTTP', () => {
  const start = useStacks();
  let folder;
  before(() => void (folder = mkdtempSync(join(tmpdir(), 'records-'))));
  after(() => rmSync(folder, { recursive: true }));

  it('is the same for every id, needs no token, and has the policy of the setup page', async () => {
    const { url } = await start({ RECORDS_DIR: folder });
    const [one, other, home] = await Promise.all(
      ['/records/one', '/records/%3Cother%3E', '/'].map((path) => fetch(new URL(path, url))),
    );
    assert.equal(one.status, 200);
    assert.equal(await one.text(), await other.text());
    assert.equal(one.headers.get('content-security-policy'), home.headers.get('content-security-policy'));
  });

  it('finds its files from each of its addresses, with the setup page off', async () => {
    const { url } = await start({ RECORDS_DIR: folder, SETUP_PAGE_ENABLED: 'false' });
    for (const path of [
      '/records',
      '/records/',
      '/records/id',
      '/records/id/',
      '/records.',
      '/records。',
      '/records/id/)',
    ]) {
      const page = new URL(path, url);
      const links = [...(await (await fetch(page)).text()).matchAll(/(?:href|src)="([^"]+)/g)];
      assert.deepEqual(
        await Promise.all(links.map(([, link]) => statusOf(page, link))),
        [200, 200, 200],
        path,
      );
    }
    assert.equal(await statusOf(url, '/'), 404);
  });

  it('does not exist without RECORDS_DIR', async () => {
    const { url } = await start();
    for (const path of ['/records/', '/records/id', '/page/record.js'])
      assert.equal(await statusOf(url, path), 404, path);
  });
});
