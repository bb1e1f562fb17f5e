import assert from 'node:assert/strict';
import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import Koa from 'koa';
import { guide } from '../../../lib/view/page/connect/guides.ts';
import { setupPage } from '../../../lib/server/http/setup-page.ts';

describe('the setup page', () => {
  describe('over HTTP', () => {
    const servers: Server[] = [];
    after(() => servers.forEach((server) => server.close().closeAllConnections()));

    async function serve(authEnabled = true, loginEnabled = true): Promise<string> {
      const server = new Koa().use(setupPage({ authEnabled, loginEnabled }).routes()).listen(0, '127.0.0.1');
      servers.push(server);
      await once(server, 'listening');
      return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
    }

    it('tells its script how users sign in', async () => {
      for (const [auth, login, signIn] of [
        [true, true, 'password'],
        [true, false, 'token'],
        [false, true, 'none'],
      ] as const) {
        assert.match(
          await (await fetch(await serve(auth, login))).text(),
          RegExp(`signIn&quot;:&quot;${signIn}&`),
        );
      }
    });

    it('allows no inline or foreign code, no frame and no markup from strings', async () => {
      const policy = (await fetch(await serve())).headers.get('content-security-policy')!;
      assert.match(
        policy,
        /^default-src 'none';.*frame-ancestors 'none'.*require-trusted-types-for 'script'/,
      );
      assert.doesNotMatch(policy, /unsafe|\*|https?:|data:/);
    });

    it('loads every file by a relative address, and serves each with its type', async () => {
      const types = { js: 'text/javascript', css: 'text/css', svg: 'image/svg+xml' };
      const addresses = new Set([await serve()]);
      for (const address of addresses) {
        const response = await fetch(address);
        const type = types[address.split('.').at(-1) as keyof typeof types] ?? 'text/html';
        assert.equal(response.headers.get('content-type')?.split(';')[0], type, address);
        // What the script loads is tested in Chromium, behind a path prefix.
        if (type === types.js) continue;
        for (const [, link] of (await response.text()).matchAll(/(?:href=|src=|url\()["']([^"']+)/g)) {
          assert.doesNotMatch(link!, /^\/|:/);
          addresses.add(new URL(link!, address).href);
        }
      }
      assert.ok([...addresses].some((address) => address.endsWith('/page/main.js')));
    });

    it('lets a browser keep a file until it changes', async () => {
      const address = `${await serve()}page/main.js`;
      const etag = (await fetch(address)).headers.get('etag')!;
      const headers = { 'If-None-Match': etag, 'Cache-Control': 'max-age=0' };
      assert.equal((await fetch(address, { headers })).status, 304);
    });

    it('serves each download that a step offers', async () => {
      const home = await serve();
      const steps = guide('claude-desktop', `${home}mcp/`, { signIn: 'password', oauth: false }).flatMap(
        ({ steps }) => steps,
      );
      const names = steps.flatMap(({ download }) => download ?? []);
      assert.equal(names.length, 2);
      for (const name of names) {
        const response = await fetch(`${home}downloads/${name}`, { method: 'HEAD' });
        assert.equal(response.headers.get('content-disposition'), `attachment; filename="${name}"`);
      }
    });

    it('serves no other file', async () => {
      const home = await serve();
      for (const path of ['page/index.html', 'page/..%2Fsetup-page.ts', 'downloads/..%2F..%2Fpackage.json']) {
        assert.equal((await fetch(home + path)).status, 404, path);
      }
    });
  });
});
