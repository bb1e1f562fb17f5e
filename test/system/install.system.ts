import assert from 'node:assert/strict';
import { cpSync, existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { send } from '../support/wire.ts';
import { newFolder, ROOT, run, start, stop, useLater } from './programs.ts';

// Not what `npm run` sets: the checkout's own tools would hide one that the package lacks.
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('npm_'))),
  PATH: process.env.PATH!.replace(/[^:]*node_modules[^:]*:/g, ''),
};

describe('an install outside the checkout', function () {
  this.timeout(600_000);
  const later = useLater(after);
  let copy;

  // A repository of its own with the working tree's files, since packing rebuilds dist/.
  before(async () => {
    copy = newFolder(later);
    const list = ['ls-files', '-z', '--cached', '--others', '--exclude-standard'];
    for (const file of (await run('git', list, { cwd: ROOT })).stdout.split('\0'))
      if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(copy, file));
    const git = (...args) => run('git', args, { cwd: copy });
    await git('init');
    await git('add', '.');
    await git('-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '-m', 'Copy');
  });

  async function assertDemoRuns(bin) {
    const demo = start(bin, ['demo'], { cwd: newFolder(later), env: { PATH: env.PATH, MCP_PORT: '0' } });
    later(() => stop(demo));
    const [, url, token] = await demo.said(/MCP URL: +(\S+)[^]*Token: +(\S+)\n/);
    const { stdout } = await run(bin, ['ask', '国六排放标准最新要求', '--url', url, '--json'], {
      env: { PATH: env.PATH, HOME: newFolder(later), MCP_TOKEN: token },
    });
    assert.equal(JSON.parse(stdout).status, 'answered');
    for (const path of ['/', '/downloads/ai-regulations.mcpb', '/downloads/ai-regulations-mcp.mjs'])
      assert.equal((await send(new URL(path, url), { method: 'GET' })).status, 200, path);
    assert.equal((await stop(demo, 'SIGTERM')).code, 0);
  }

  it("runs the demo from a packed tarball, which has deploy/ and none of the operator's secrets", async () => {
    for (const secret of ['.env', 'deploy/.env', 'deploy/secrets/jwt_secret']) {
      mkdirSync(dirname(join(copy, secret)), { recursive: true });
      writeFileSync(join(copy, secret), 'JWT_SECRET=private');
    }
    const prefix = newFolder(later);
    symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'));
    await run('npm', ['pack', '--pack-destination', prefix], { cwd: copy, env });
    const [tarball] = readdirSync(prefix);
    await run('npm', ['install', '--global', '--prefix', prefix, `./${tarball}`], { cwd: prefix, env });

    const files = (await run('tar', ['-tzf', tarball], { cwd: prefix })).stdout;
    assert.match(files, /^package\/deploy\/ai-regulations-mcp@\.service$/m);
    assert.doesNotMatch(files, /\/\.env$|\/secrets\/|^package\/(lib|test)\//m);
    await assertDemoRuns(join(prefix, 'bin/ai-regulations-mcp'));
  });

  it('runs the demo from a git URL', async () => {
    const project = newFolder(later);
    writeFileSync(join(project, 'package.json'), '{}');
    await run('npm', ['install', `git+${pathToFileURL(copy).href}`], { cwd: project, env });
    await assertDemoRuns(join(project, 'node_modules/.bin/ai-regulations-mcp'));
  });
});
