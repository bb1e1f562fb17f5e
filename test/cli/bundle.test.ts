import assert from 'node:assert/strict';
import { exec, execFile, execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { selfSigned } from '../client/certificate.ts';
import { mcpb, searchWith, startV1, STDIO_CLIENTS, useExtension } from '../client/extension.ts';
import { emptyHome, scriptedSidecar, useCleanup } from '../client/scripted-sidecar.ts';
import { PASSWORD } from '../support/backend.ts';
import { useStacks } from '../support/stack.ts';
import { textOf } from '../support/wire.ts';

describe("the downloads for users' PCs", () => {
  const later = useCleanup();
  const startStack = useStacks();
  const extension = useExtension();
  const oneFile = () => join(extension.downloads, 'ai-regulations-mcp.mjs');
  const launch = (settings) => extension.launch(settings, emptyHome(later));

  it('are a manifest that mcpb validates, and the one file', () => {
    assert.match(mcpb('validate', join(extension.folder, 'manifest.json')), /passes/);
    assert.deepEqual(readdirSync(extension.folder).sort(), ['ai-regulations-mcp.mjs', 'manifest.json']);
    assert.ok(readFileSync(join(extension.folder, 'ai-regulations-mcp.mjs')).equals(readFileSync(oneFile())));
    assert.deepEqual(Object.keys(extension.manifest.user_config), [
      'url',
      'username',
      'password',
      'ca_file',
      'proxy',
    ]);
    assert.equal(extension.manifest.user_config.password.sensitive, true);
  });

  it('hold no server code and no native code', () => {
    const allowed =
      /^lib\/(?:client\/|cli\/|contract\/|doctor\/(?:user\/|oauth\/|report|finding|shown-setting)|text\/|errors|product)|^node_modules\/.*\.(?:[cm]?js|json)$/;
    assert.deepEqual(
      extension.sources.filter((path) => !allowed.test(path)),
      [],
    );
  });

  it('carry the licence of each library', () => {
    const [, ...notices] = readFileSync(oneFile(), 'utf8').split(`// ${'-'.repeat(80)}\n`);
    const names = new Set<string>(
      extension.sources.flatMap((path) => /^.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? []),
    );
    assert.ok(names.has('axios'));
    for (const name of names) {
      assert.match(
        notices.find((notice) => notice.includes(`// ${name} `)),
        /copyright/i,
        name,
      );
    }
  });

  // The other commands are run in earnest.
  for (const command of ['ask', 'logout']) {
    it(`load ${command} with nothing installed`, () => {
      assert.match(String(execFileSync(process.execPath, [oneFile(), command, '--help'])), /^Usage:/);
    });
  }

  for (const [name, start] of Object.entries(STDIO_CLIENTS)) {
    it(`let ${name} search and read a source through the extension`, async () => {
      const { url, backend } = await startStack();
      const client = await start(await launch({ url, username: 'li', password: PASSWORD }), later);
      const { answer, sources } = (await searchWith(client, '𠮷国六')).structuredContent;
      assert.equal(answer, '𠮷国六 [1]');
      assert.equal((await client.readResource({ uri: sources[0].uri })).contents[0].text, sources[0].text);
      assert.equal(backend.logins.at(-1).fields.username, 'li');
    });

    it(`let ${name} start while the sidecar is down, and hear why`, async () => {
      const gone = await scriptedSidecar(later);
      await gone.stop();
      const client = await start(await launch({ url: gone.url.host }), later);
      assert.equal((await client.listTools()).tools[0].name, 'search_regulations');
      const result = await searchWith(client, '召回');
      assert.equal(result.isError, true);
      assert.match(textOf(result), /Cannot reach/);
    });
  }

  it('check the way to a sidecar with doctor --url', async () => {
    const { url } = await startStack();
    const doctor = (MCP_PASSWORD) =>
      promisify(execFile)(process.execPath, [oneFile(), 'doctor', '--url', url], {
        env: { ...emptyHome(later), MCP_USERNAME: 'li', MCP_PASSWORD },
      });
    assert.match((await doctor(PASSWORD)).stdout, /PASS +tools +It offers search_regulations/);
    await assert.rejects(doctor('wrong'), {
      code: 1,
      stdout: /FAIL +sign-in +The username or password is wrong/,
    });
  });

  it("use the extension's CA file and proxy", async () => {
    const identity = selfSigned();
    const proxy = await scriptedSidecar(later, identity);
    const ca_file = join(emptyHome(later).HOME, '公司 CA.cer');
    writeFileSync(ca_file, identity.raw);
    const settings = { url: 'http://localhost:1/', ca_file, proxy: proxy.url.origin };
    await startV1(await launch(settings), later);
    assert.equal(proxy.seen[0].path, 'http://localhost:1/mcp/');
  });

  it('need only the URL when auth is off', async () => {
    const { url } = await startStack({ AUTH_ENABLED: 'false' });
    const client = await startV1(await launch({ url }), later);
    assert.equal((await searchWith(client, '召回')).structuredContent.status, 'answered');
  });

  it('answer a wrong password with a login command that works as it is written', async () => {
    const { url, backend } = await startStack();
    const home = emptyHome(later);
    const client = await startV1(
      await extension.launch({ url, username: 'li', password: 'wrong' }, home),
      later,
    );
    await client.listTools();
    const [advice, command] = textOf(await searchWith(client, '召回')).split('\n');
    assert.match(advice, /^The username or password is wrong\. Correct it/);
    assert.equal(backend.logins.length, 1);

    const shell = advice.includes('PowerShell') ? 'powershell.exe' : undefined;
    await promisify(exec)(command, {
      shell,
      env: { ...process.env, ...home, MCP_USERNAME: 'li', MCP_PASSWORD: PASSWORD },
    });
    assert.equal((await searchWith(client, '召回')).structuredContent.status, 'answered');
  });
});
