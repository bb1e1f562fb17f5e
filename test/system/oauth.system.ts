import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import FakeTimers from '@sinonjs/fake-timers';
import { parseSettings, startSidecar } from '../../lib/index.ts';
import { selfSigned } from '../client/certificate.ts';
import { PASSWORD, startBackend } from '../support/backend.ts';
import { answerIn, oauthClient, pingWith, PUBLIC_URL } from '../support/oauth.ts';
import { SECRET, tokenFor } from '../support/tokens.ts';
import { search, until } from '../support/wire.ts';
import { useChromium } from './chromium.ts';
import { layOutNginx } from './nginx.ts';
import { postForm, SDKS, startApp, startCallback } from './oauth-clients.ts';
import { freePort, newFolder, ROOT, start, stop, useLater } from './programs.ts';
import { startRedis } from './redis.ts';

// For a host that is shared with other sites, in place of the shipped `location /`.
const UNDER_PREFIX = `location /regs/ { proxy_pass http://ai_regulations/; }
  location ~ ^/\\.well-known/oauth-[a-z-]+/regs(/|$) {`;

describe('browser sign-in', () => {
  const open = useChromium();
  const later = useLater();
  const forAll = useLater(after);
  let backend;
  before(async () => {
    backend = await startBackend();
    forAll(backend.stop);
  });

  const envFor = (url, more = {}) => ({
    BACKEND_URL: backend.url,
    JWT_SECRET: SECRET,
    OAUTH_ENABLED: 'true',
    LOG_LEVEL: 'trace',
    PUBLIC_URL: url,
    ...more,
  });

  async function serve(undoLater, port, env) {
    const lines: string[] = [];
    const sidecar = await startSidecar(parseSettings({ ...env, MCP_PORT: String(port) }), {
      logTo: { write: (line) => void lines.push(line) },
    });
    undoLater(() => sidecar.stop(0));
    return { ...sidecar, logged: () => lines.join('') };
  }

  async function browse(link) {
    const page = await open(link, { ignoreHTTPSErrors: true, javaScriptEnabled: false });
    await page.getByLabel('Username').fill('li');
    await page.getByLabel('Password').fill(PASSWORD);
    await page.getByRole('button', { name: 'Sign in' }).click();
    await page.waitForURL(/\/callback\?/);
    return page.url();
  }

  async function assertSearches(client) {
    const query = crypto.randomUUID();
    const result = await client.callTool({ name: 'search_regulations', arguments: { query } });
    assert.equal(result.structuredContent.answer, `${query} [1]`);
    assert.match(backend.asked.at(-1).headers.authorization, /^Bearer [\w-]+\.[\w-]+\.[\w-]+$/);
  }

  async function signedInApp(sdk, url, ca?, user = (link) => postForm(link, ca)) {
    const app = await startApp(later, sdk, { url, ca, browse: user });
    await app.signInAfter(app.connect());
    return app;
  }

  /** Every SDK signs in and searches at `site().url`, with and without the last slash. */
  function itServesEverySdk(site) {
    it('lets a user sign in with a browser that runs no script', async () => {
      const { url, ca } = site();
      await assertSearches(
        await (await signedInApp(SDKS['the v1 client'], `${url}/mcp/`, ca, browse)).connect(),
      );
    });

    for (const [name, sdk] of Object.entries(SDKS)) {
      it(`lets ${name} sign in and search, given only the URL`, async () => {
        const { url, ca } = site();
        for (const address of [`${url}/mcp/`, `${url}/mcp`]) {
          await assertSearches(await (await signedInApp(sdk, address, ca)).connect());
        }
      });
    }
  }

  describe('on loopback', () => {
    let url;
    before(async () => {
      const port = await freePort();
      url = `http://127.0.0.1:${port}`;
      await serve(forAll, port, envFor(url));
    });
    itServesEverySdk(() => ({ url }));

    for (const [name, sdk] of Object.entries(SDKS)) {
      it(`starts a new sign-in in ${name} when the backend's token expires, and keeps its registration`, async () => {
        const app = await signedInApp(sdk, `${url}/mcp/`);
        const client = await app.connect();
        const clock = FakeTimers.install({ now: Date.now() + 3601_000, toFake: ['Date'] });
        later(() => clock.uninstall());
        await app.signInAfter(assertSearches(client));
        await assertSearches(client);
        assert.deepEqual([app.kept.links.length, app.kept.registrations], [2, 1]);
      });
    }

    async function openForm(options) {
      const client = await oauthClient(
        url,
        { client_name: '<b>长</b>'.repeat(20) },
        await startCallback(later),
      );
      return open(url + client.link({ resource: undefined }), options);
    }

    it('can be filled in by keyboard on a phone, in Chinese, after a wrong password', async () => {
      const page = await openForm({ locale: 'zh-CN', viewport: { width: 320, height: 640 } });
      await page.locator('#username:focus').pressSequentially('李');
      await page.keyboard.press('Tab');
      await page.keyboard.type('wrong\n');
      assert.equal(await page.getByRole('alert').innerText(), '用户名或密码错误。');
      assert.equal(await page.evaluate('document.documentElement.scrollWidth'), 320);
      assert.equal(await page.locator('b').count(), 0);
      await page.locator('#password:focus').pressSequentially(`${PASSWORD}\n`);
      await page.waitForURL(/\/callback\?code=/);
      assert.deepEqual(backend.logins.at(-1).fields, { username: '李', password: PASSWORD });
    });

    it('changes its language, and tells the client when the user cancels', async () => {
      const page = await openForm({});
      await page.getByRole('link', { name: '中文' }).click();
      await page.getByRole('link', { name: '取消' }).click();
      await page.waitForURL(/\/callback\?/);
      const { error, state, iss } = answerIn({ headers: { location: page.url() } });
      assert.deepEqual([error, state, iss], ['access_denied', 'some state', url]);
    });
  });

  describe("over the sidecar's own TLS", () => {
    let site;
    before(async () => {
      const [folder, port, { cert, key }] = [newFolder(forAll), await freePort(), selfSigned()];
      const files = { TLS_CERT_FILE: join(folder, 'cert'), TLS_KEY_FILE: join(folder, 'key') };
      writeFileSync(files.TLS_CERT_FILE, cert);
      writeFileSync(files.TLS_KEY_FILE, key);
      site = { url: `https://127.0.0.1:${port}`, ca: cert };
      await serve(forAll, port, envFor(site.url, files));
    });
    itServesEverySdk(() => site);
  });

  for (const prefix of ['', '/regs']) {
    describe(`through nginx at ${prefix}/, with two replicas and no Redis`, () => {
      let site, env, ports, replicas;
      const startReplicas = () => Promise.all(ports.map((port) => serve(forAll, port, env)));
      before(async () => {
        ports = [await freePort(), await freePort()];
        const { args, port, cert } = await layOutNginx(forAll, ports);
        const conf = join(dirname(args.at(-1)!), 'site.conf');
        if (prefix)
          writeFileSync(
            conf,
            readFileSync(conf, 'utf8').replace('location / {', () => UNDER_PREFIX),
          );
        const nginx = start('nginx', args);
        forAll(() => stop(nginx, 'SIGTERM'));
        site = { url: `https://127.0.0.1:${port}${prefix}`, ca: cert };
        env = envFor(site.url, { TRUSTED_PROXIES: '127.0.0.1' });
        [replicas] = await Promise.all([startReplicas(), nginx.said(/start worker process \d/)]);
      });
      itServesEverySdk(() => site);

      it('signs nobody out when both restart, and has logged no secret', async () => {
        const app = await signedInApp(SDKS['the v1 client'], `${site.url}/mcp/`, site.ca);
        const client = await app.connect();
        await Promise.all(replicas.map((replica) => replica.stop(0)));
        for (const { logged } of replicas) {
          assert.match(logged(), /"v":1/, 'each replica took part');
          assert.doesNotMatch(logged(), new RegExp(`${PASSWORD}|eyJ|${app.kept.verifier}`));
        }
        replicas = await startReplicas();
        await assertSearches(client);
        assert.equal(app.kept.links.length, 1);
      });

      it("passes doctor's walk with a long backend token, whose short life it warns of", async () => {
        const { login } = backend;
        later(() => (backend.login = login));
        const long = tokenFor('li', { groups: 'g'.repeat(3000) });
        backend.login = (fields, res) =>
          fields.password === PASSWORD ? { token: long } : login(fields, res);
        const MCP_CA_FILE = join(newFolder(later), 'ca');
        writeFileSync(MCP_CA_FILE, site.ca);
        const { stdout } = await start(
          process.execPath,
          ['dist/cli/main.js', 'doctor', '--config', '/dev/null'],
          {
            cwd: ROOT,
            env: { ...env, MCP_CA_FILE, MCP_USERNAME: 'li', MCP_PASSWORD: PASSWORD },
          },
        ).exited;
        assert.match(stdout, /WARN +lifetime .*60 min[^]*PASS +discovery[^]*PASS +browser/);
      });
    });
  }

  describe('on two replicas that share Redis', () => {
    let redis, first, second, client;
    beforeEach(async () => {
      redis = await startRedis(later);
      const env = envFor(PUBLIC_URL, { REDIS_URL: redis.url });
      [first, second] = await Promise.all([serve(later, 0, env), serve(later, 0, env)]);
      client = await oauthClient(first.url);
    });
    const outcomeAt = async ({ url }, code) =>
      (await client.exchange(code, {}, { at: url })).json.error_description ?? 'taken';

    it('takes a code once, also at a replica that started after it was issued', async () => {
      const code = await client.code();
      const late = await serve(later, 0, envFor(PUBLIC_URL, { REDIS_URL: redis.url }));
      assert.equal(await outcomeAt(late, code), 'taken');
      for (const replica of [first, second]) assert.match(await outcomeAt(replica, code), /already used/);
    });

    it('takes only its own unused codes while Redis is down', async () => {
      const [used, fresh] = [await client.code(), await client.code()];
      assert.equal(await outcomeAt(first, used), 'taken');
      await redis.kill();
      assert.match(await outcomeAt(first, used), /already used/);
      assert.match(await outcomeAt(second, fresh), /Redis is unavailable/);
      assert.equal(await outcomeAt(first, fresh), 'taken');
      assert.match(await outcomeAt(first, fresh), /already used/);
    });

    it('refuses on both a token that the backend refused on one', async () => {
      const { answer } = backend;
      later(() => (backend.answer = answer));
      backend.answer = (_, res) => void res.writeHead(401).end();
      const token = await client.token();
      assert.equal((await pingWith(second.url, token)).status, 200);
      await search(first.url, 'q', { token });
      await until(async () => (await pingWith(second.url, token)).status === 401);
    });
  });
});
