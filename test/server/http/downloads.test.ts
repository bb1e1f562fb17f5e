import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { mcpb, searchWith, startV1, unpack } from '../../client/extension.ts';
import { emptyHome, useCleanup } from '../../client/scripted-sidecar.ts';
import { PASSWORD } from '../../support/backend.ts';
import { useStacks } from '../../support/stack.ts';

const ONE_FILE = 'ai-regulations-mcp.mjs';
const EXTENSION = 'ai-regulations.mcpb';

describe('the downloads', () => {
  const later = useCleanup();
  const startStack = useStacks();

  async function download(url, name, headers = {}) {
    const response = await fetch(new URL(`/downloads/${name}`, url), { headers });
    assert.equal(response.headers.get('content-disposition'), `attachment; filename="${name}"`);
    return Buffer.from(await response.arrayBuffer());
  }
  const addressIn = (zip) => JSON.parse(strFromU8(unzipSync(zip)['manifest.json'])).user_config.url.default;

  it('hold the built client, byte for byte', async () => {
    const { url } = await startStack();
    const built = readFileSync(new URL(`../../../dist/downloads/${ONE_FILE}`, import.meta.url));
    assert.ok(built.equals(await download(url, ONE_FILE)));
    assert.ok(built.equals(unzipSync(await download(url, EXTENSION))[ONE_FILE]));
  });

  it('give an extension that mcpb validates, and that searches with only a username and a password', async () => {
    const { url } = await startStack();
    const home = emptyHome(later);
    const file = join(home.HOME, EXTENSION);
    writeFileSync(file, await download(url, EXTENSION));
    const { folder, launch } = unpack(file, join(home.HOME, 'extension'));
    assert.match(mcpb('validate', join(folder, 'manifest.json')), /passes/);

    const client = await startV1(await launch({ username: 'li', password: PASSWORD }, home), later);
    assert.equal((await searchWith(client, '国六')).structuredContent.answer, '国六 [1]');
  });

  it('fill in PUBLIC_URL, with its path', async () => {
    const { url } = await startStack({ PUBLIC_URL: 'https://regs.example/tools' });
    assert.equal(addressIn(await download(url, EXTENSION)), 'https://regs.example/tools/');
  });

  it("fill in each request's own address otherwise", async () => {
    const { url } = await startStack({ TRUSTED_PROXIES: '127.0.0.1' });
    for (const scheme of ['https', 'http', 'https']) {
      const zip = await download(url, EXTENSION, { 'X-Forwarded-Proto': scheme });
      assert.equal(addressIn(zip), `${scheme}://${new URL(url).host}/`);
    }
  });
});
