import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { askSidecar } from '../../lib/client/ask.ts';
import { signIn } from '../../lib/client/sign-in/sign-in.ts';
import { runCli, startCli, useFolder } from '../support/cli.ts';
import { startBackend } from '../support/backend.ts';
import { SECRET, tokenFor } from '../support/tokens.ts';

describe('demo', () => {
  const folder = useFolder();
  let cli;
  afterEach(() => cli?.child.kill());

  async function startDemo(args: string[] = [], env = {}) {
    cli = startCli(['demo', ...args], { env: { MCP_PORT: '0', ...env }, cwd: folder.path });
    await new Promise((resolve, reject) => {
      cli.child.stdout.on('data', () => cli.stdout.includes('Ctrl+C') && resolve(undefined));
      cli.exited.then(() => reject(new Error(cli.stderr)));
    });
    const printed = (label) => new RegExp(`^${label}: +(\\S+)$`, 'm').exec(cli.stdout)![1];
    return { printed, url: printed('MCP URL'), token: printed('Token') };
  }

  it('prints a cited answer and a sign-in that works, and serves until it is stopped', async () => {
    const { printed, url } = await startDemo();
    assert.match(cli.stdout, /国六排放标准最新要求[^]*2023年7月1日.*\[1\][^]*非法律文本/);
    assert.equal(cli.stderr, '');
    assert.equal((await fetch(printed('Setup page'))).status, 200);

    const account = { username: printed('Username'), password: printed('Password') };
    const { token } = await signIn({ url: new URL(url) }, account);
    const { structured } = await askSidecar({ url, token, question: '国六b氮氧化物限值' });
    assert.deepEqual([structured?.status, structured?.warnings], ['answered', []]);
    assert.equal((await askSidecar({ url, token, question: 'zxqv' })).structured?.status, 'no_sources');

    cli.child.kill('SIGTERM');
    const { code, stderr } = await cli.exited;
    assert.equal(stderr.match(/"event":"call"/g).length, 2);
    // Windows has no signals: it ends the process outright.
    assert.equal(code, process.platform === 'win32' ? null : 0);
  });

  it("ignores .env, and a real deployment's secret and backend", async () => {
    writeFileSync(folder.file('.env'), 'MCP_PORT=nonsense\n');
    const backend = await startBackend();
    try {
      const env = {
        JWT_SECRET: SECRET,
        JWT_ALGORITHM: 'RS256',
        BACKEND_URL: backend.url,
        REDIS_URL: 'nonsense',
      };
      const { url } = await startDemo([], env);
      assert.match(cli.stdout, /2023年7月1日/);
      await assert.rejects(askSidecar({ url, token: tokenFor(), question: '国六' }), {
        code: 'invalid_token',
      });
    } finally {
      await backend.stop();
    }
  });

  it('serves a corpus, names what it skips, and signs with DEMO_JWT_SECRET', async () => {
    writeFileSync(folder.file('rule.md'), '# 示例办法\n\n第一条 召回计划应当在五个工作日内备案。\u001b[2J\n');
    writeFileSync(folder.file('scan.pdf'), '%PDF');
    const { url } = await startDemo(['--corpus', folder.path], {
      DEMO_JWT_SECRET: SECRET,
      ALLOWED_ROLES: 'legal',
    });
    assert.match(cli.stdout, /【条款第一条】.*五个工作日/);
    assert.ok(!cli.stdout.includes('\u001b'));
    assert.match(cli.stderr, /^Skipped scan\.pdf: not a \.md or \.txt file\.$/m);
    const { structured }: any = await askSidecar({ url, token: tokenFor(), question: '召回计划何时备案' });
    assert.equal(structured.sources[0].section_title, '第一条');
  });

  it('refuses a corpus with nothing to read', async () => {
    const { code, stderr } = await runCli(['demo', '--corpus', folder.path], { env: { MCP_PORT: '0' } });
    assert.equal(code, 2);
    assert.match(stderr, /holds no \.md or \.txt file/);
  });
});
