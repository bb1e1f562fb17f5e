import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { askSidecar } from '../../lib/client/ask.ts';
import { signIn } from '../../lib/client/sign-in/sign-in.ts';
import { startCli, useFolder } from '../support/cli.ts';
import { SECRET, tokenFor } from '../support/tokens.ts';
import { runCommand } from './in-process.ts';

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

  it("prints a cited answer and a sign-in that works, ignores a real deployment's settings, and stops", async () => {
    writeFileSync(folder.file('.env'), 'MCP_PORT=nonsense\n');
    const { printed, url } = await startDemo([], {
      JWT_SECRET: SECRET,
      JWT_ALGORITHM: 'RS256',
      BACKEND_URL: 'nonsense',
      BACKEND_SEARCH_PATH: 'nonsense',
      REDIS_URL: 'nonsense',
    });
    assert.match(cli.stdout, /国六排放标准最新要求[^]*2023年7月1日.*\[1\][^]*非法律文本/);
    assert.equal(cli.stderr, '');
    assert.equal((await fetch(printed('Setup page'))).status, 200);

    const account = { username: printed('Username'), password: printed('Password') };
    const { token } = await signIn({ url: new URL(url) }, account);
    const { structured } = await askSidecar({ url, token, question: '国六b氮氧化物限值' });
    assert.deepEqual([structured?.status, structured?.warnings], ['answered', []]);
    assert.equal((await askSidecar({ url, token, question: 'zxqv' })).structured?.status, 'no_sources');

    await assert.rejects(askSidecar({ url, token: tokenFor(), question: '国六' }), { code: 'invalid_token' });

    cli.child.kill('SIGTERM');
    const { code, stderr } = await cli.exited;
    assert.equal(stderr.match(/"event":"call"/g).length, 2);
    // Windows has no signals: it ends the process outright.
    assert.equal(code, process.platform === 'win32' ? null : 0);
  });

  it('serves a corpus and its passages, names what it skips, and signs with DEMO_JWT_SECRET', async () => {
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

    const env = { MCP_URL: url, MCP_TOKEN: tokenFor(), HOME: folder.path, USERPROFILE: folder.path };
    const { stdout } = await runCommand(['ask', '召回计划', '--passages'], env);
    assert.match(stdout, /示例办法[^]*召回计划应当在五个工作日内备案/);
    assert.doesNotMatch(stdout, /【结论】/);
  });

  it('refuses a corpus with nothing to read', async () => {
    const { code, stderr } = await runCommand(['demo', '--corpus', folder.path], { MCP_PORT: '0' });
    assert.equal(code, 2);
    assert.match(stderr, /holds no \.md or \.txt file/);
  });
});
