import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import FakeTimers from '@sinonjs/fake-timers';
import { selfSigned } from '../client/certificate.ts';
import { useStacks } from '../support/stack.ts';
import { SECRET } from '../support/tokens.ts';
import { search, until } from '../support/wire.ts';
import { freePort, newFolder, ROOT, start, stop, useLater } from './programs.ts';
import { startRedis } from './redis.ts';

const CONNECTED = /Redis is connected/;

describe('a sidecar on a Redis that is guarded or troubled', () => {
  const later = useLater();

  const startStack = useStacks();
  // Only the sidecar's checks of Redis run on an interval.
  let clock;
  beforeEach(() => void (clock = FakeTimers.install({ toFake: ['setInterval', 'clearInterval'] })));
  afterEach(() => clock.uninstall());

  async function startOn(REDIS_URL) {
    const { url, lines } = await startStack({ REDIS_URL });
    const aboutRedis = () => lines.filter(({ msg }) => msg?.startsWith('Redis'));
    const check = () => (clock.tick(1000), sleep(100));
    return {
      aboutRedis,
      said: (pattern) => until(() => check().then(() => pattern.test(JSON.stringify(aboutRedis())))),
      /** Goes on over several checks. */
      askForAWhile: async () => {
        for (let i = 0; i < 3; i++) {
          assert.equal((await search(url, `q${i}`)).structuredContent.status, 'answered');
          await check();
        }
      },
    };
  }

  const keysIn = (redis, database) =>
    redis.inspect(async (client) => (await client.select(database), client.keys('*')));

  async function urlOfUser(redis, rules) {
    await redis.inspect((client) => client.acl('SETUSER', 'mcp', 'on', '>pw', ...rules.split(' ')));
    return redis.url.replace('//', '//mcp:pw@');
  }

  for (const [ending, refusal, logged] of [
    ['/16', 'ERR DB index is out of range', 16],
    ['?db=two', 'ERR value is not an integer or out of range', null],
  ]) {
    it(`uses no other database than the one in ${ending}, and logs why`, async () => {
      const redis = await startRedis(later);
      const { askForAWhile, aboutRedis } = await startOn(redis.url + ending);
      await askForAWhile();
      assert.deepEqual(await keysIn(redis, 0), []);
      assert.deepEqual(
        aboutRedis().map(({ cause, database }) => [cause, database]),
        [[refusal, logged]],
      );
    });
  }

  it('uses no other database when Redis comes back with fewer', async () => {
    const args: string[] = [];
    const redis = await startRedis(later, args);
    const { askForAWhile, said } = await startOn(`${redis.url}/3`);
    await said(CONNECTED);
    await redis.kill();
    args.push('--databases', '2');
    await redis.restart();
    await askForAWhile();
    await said(/DB index is out of range/);
    assert.deepEqual(await keysIn(redis, 0), []);
  });

  it('says once that its user may not run scripts, and works with the rights that it asks for', async () => {
    const redis = await startRedis(later);
    const REDIS_URL = `${await urlOfUser(redis, '~* +@all -@scripting')}/1`;
    const { askForAWhile, aboutRedis, said } = await startOn(REDIS_URL);
    await askForAWhile();
    const [{ cause, fix }, ...more] = aboutRedis();
    assert.match(cause, /^NOPERM.*eval/);
    assert.deepEqual(more, []);

    await urlOfUser(redis, `resetkeys -@all ${/~.*/.exec(fix)![0]}`);
    await said(CONNECTED);
    await askForAWhile();
    assert.equal(aboutRedis().length, 2);
    assert.ok((await keysIn(redis, 1)).some((key) => key.includes(':citation:')));
  });

  it('says once that one command is refused, and stays connected', async () => {
    const redis = await startRedis(later);
    const { askForAWhile, aboutRedis } = await startOn(await urlOfUser(redis, '~* +@all -get'));
    await askForAWhile();
    const [connected, refused, ...more] = aboutRedis();
    assert.match(connected.msg, CONNECTED);
    assert.match(refused.cause, /^NOPERM.*get/);
    assert.deepEqual(more, []);
  });

  it('says once that the password is wrong, without the password', async () => {
    const redis = await startRedis(later, ['--requirepass', 'right']);
    const { askForAWhile, aboutRedis } = await startOn(redis.url.replace('//', '//:hunter2@'));
    await askForAWhile();
    assert.deepEqual(
      aboutRedis().map(({ cause }) => cause.split(' ')[0]),
      ['WRONGPASS'],
    );
    assert.doesNotMatch(JSON.stringify(aboutRedis()), /hunter2/);
  });

  it('logs the real cause when Redis is killed', async () => {
    const redis = await startRedis(later);
    const { askForAWhile, aboutRedis, said } = await startOn(redis.url);
    await said(CONNECTED);
    await redis.kill();
    await askForAWhile();
    await until(() => aboutRedis().length >= 3);
    const [, first, ...more] = aboutRedis().map(({ cause }) => cause);
    assert.match(first, /^(the connection was closed|ECONNRESET)$/);
    assert.equal(more.at(-1), 'ECONNREFUSED');
  });

  it('connects over TLS with a password, once NODE_EXTRA_CA_CERTS names the CA', async () => {
    const [folder, port, { cert, key }] = [newFolder(later), await freePort(), selfSigned()];
    const [certFile, keyFile] = [join(folder, 'cert.pem'), join(folder, 'key.pem')];
    writeFileSync(certFile, cert);
    writeFileSync(keyFile, key);
    const options = {
      'tls-port': port,
      'tls-cert-file': certFile,
      'tls-key-file': keyFile,
      'tls-auth-clients': 'no',
      requirepass: '50%/off',
    };
    await startRedis(
      later,
      Object.entries(options).flatMap(([name, value]) => [`--${name}`, String(value)]),
    );
    const REDIS_URL = `rediss://:50%25%2Foff@127.0.0.1:${port}`;

    await (await startOn(REDIS_URL)).said(/CERT.*NODE_EXTRA_CA_CERTS/);
    // Node reads this variable only as it starts.
    const serve = start(process.execPath, ['dist/cli/main.js', 'serve', '--config', '/dev/null'], {
      cwd: ROOT,
      env: { JWT_SECRET: SECRET, MCP_PORT: '0', REDIS_URL, NODE_EXTRA_CA_CERTS: certFile },
    });
    later(() => stop(serve));
    await serve.said(CONNECTED);
  });
});
