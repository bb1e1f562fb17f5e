import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import fc from 'fast-check';
import Koa from 'koa';
import { asConfig, CLIENT_IDS, CLIENT_NAMES, directEntry } from '../../../lib/client/init/entry.ts';
import { usage as initUsage } from '../../../lib/cli/init.ts';
import { checkAnswer } from '../../../lib/evidence/checks/check-answer.ts';
import { warningSchema } from '../../../lib/contract/warning.ts';
import { CLIENTS, guide } from '../../../lib/view/page/guides.js';
import { splitAnswer } from '../../../lib/view/page/marks.js';
import { en } from '../../../lib/view/page/texts-en.js';
import { zh } from '../../../lib/view/page/texts-zh.js';
import { setupPage } from '../../../lib/server/http/setup-page.ts';

const ENDPOINT = 'https://regs.example/prefix/mcp/';
type Step = { text: string; snippet?: string; download?: string };
const ways = (client: string, signIn: string): { way: string; steps: Step[] }[] =>
  guide(client, ENDPOINT, signIn);
const everyWay = CLIENT_IDS.flatMap((client) =>
  ['password', 'token', 'none'].flatMap((mode) => ways(client, mode)),
);
const everyStep = everyWay.flatMap(({ steps }) => steps);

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
          RegExp(`data-sign-in="${signIn}"`),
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
        for (const [, link] of (await response.text()).matchAll(/(?:href=|src=|from |url\()["']([^"']+)/g)) {
          assert.doesNotMatch(link!, /^\/|:/);
          addresses.add(new URL(link!, address).href);
        }
      }
      assert.ok([...addresses].some((address) => address.endsWith('/page/marks.js')));
    });

    it('lets a browser keep a file until it changes', async () => {
      const address = `${await serve()}page/main.js`;
      const etag = (await fetch(address)).headers.get('etag')!;
      const headers = { 'If-None-Match': etag, 'Cache-Control': 'max-age=0' };
      assert.equal((await fetch(address, { headers })).status, 304);
    });

    it('serves each download that a step offers, byte for byte', async () => {
      const home = await serve();
      const names = new Set(everyStep.flatMap(({ download }) => download ?? []));
      assert.equal(names.size, 2);
      for (const name of names) {
        const response = await fetch(`${home}downloads/${name}`);
        assert.equal(response.headers.get('content-disposition'), `attachment; filename="${name}"`);
        const built = readFileSync(new URL(`../../../dist/downloads/${name}`, import.meta.url));
        assert.ok(built.equals(Buffer.from(await response.arrayBuffer())));
      }
    });

    it('serves no other file', async () => {
      const home = await serve();
      for (const path of ['page/index.html', 'page/..%2Fsetup-page.ts', 'downloads/..%2F..%2Fpackage.json']) {
        assert.equal((await fetch(home + path)).status, 404, path);
      }
    });
  });

  describe('in step with init', () => {
    it('offers the same clients', () => {
      assert.deepEqual(CLIENTS, CLIENT_NAMES);
    });

    for (const client of CLIENT_IDS.filter((id) => id !== 'claude-desktop')) {
      it(`shows for ${client} what init --http writes, less the token when auth is off`, () => {
        const shown = (signIn: string) => JSON.parse(ways(client, signIn).at(-1)!.steps[0]!.snippet!);
        const entry = directEntry(client, new URL(ENDPOINT));
        assert.deepEqual(shown('password'), asConfig(entry));
        assert.deepEqual(shown('token'), asConfig(entry));
        const { headers: _, ...server } = entry.server;
        assert.deepEqual(shown('none'), asConfig({ ...entry, server, inputs: [] }));
      });
    }

    it('shows an init command for each client, with flags that init has', () => {
      for (const client of CLIENT_IDS) {
        const { snippet } = ways(client, 'password').find(({ way }) => way === 'bridge')!.steps[1]!;
        assert.match(snippet!, RegExp(`^node ai-regulations-mcp.mjs init ${client} .*--url ${ENDPOINT}$`));
        for (const flag of snippet!.match(/--\w+/g)!) assert.ok(initUsage.includes(`\n  ${flag} `), flag);
      }
    });
  });

  describe('texts', () => {
    it('are the same in both languages, down to their blanks and code', () => {
      const shape = (texts: Record<string, string>) =>
        Object.entries(texts).map(([name, text]) => [name, text.match(/\{\w+\}|`[^`]*`/g)?.sort()]);
      assert.deepEqual(shape(zh), shape(en));
    });

    it('cover every step and every warning that the page can show', () => {
      for (const { text } of everyStep) assert.ok(text in en, text);
      for (const code of warningSchema.shape.code.options.filter((code) => code !== 'still_working')) {
        assert.ok(`warning.${code}` in en || `figure.${code}` in en, code);
      }
    });
  });

  describe('marking an answer', () => {
    type Part = { text: string; flagged?: true; cite?: number };
    function marked(answer: string, passage: string): string {
      const warnings = checkAnswer({ question: '', answer, sources: [{ text: passage, labels: [] }] });
      const parts: Part[] = splitAnswer({ answer, sources: [{ n: 1 }], warnings });
      return parts
        .map(({ text, flagged, cite }) => (flagged ? `<${text}>` : cite ? `(${cite})` : text))
        .join('');
    }

    it('highlights what the check flags, and links the marks that have a source', () => {
      assert.equal(
        marked('应在10日内报告[1]，罚款五万元[7]。', '10日内报告'),
        '应在10日内报告(1)，罚款<五万元><[7]>。',
      );
    });

    it('does not highlight a flagged figure inside a longer one', () => {
      assert.equal(marked('15日或5日，2.5日', '15日 2.5日'), '15日或<5日>，2.5日');
    });

    it("finds a figure that Markdown's emphasis splits", () => {
      assert.equal(marked('应在**15**个工作日内', '10个工作日'), '应在**<15**个工作日>内');
    });

    it('never changes the text, whatever the figures hold', () => {
      const text = fc.string({ unit: fc.constantFrom(...'15日[]()*\\$^|.… 𠮷'.match(/./gu)!) });
      fc.assert(
        fc.property(text, fc.array(text), (answer, figures) => {
          const warnings = figures.map((figure) => ({ figure }));
          const parts: Part[] = splitAnswer({ answer, sources: [{ n: 1 }], warnings });
          assert.equal(parts.map((part) => part.text).join(''), answer);
        }),
        { seed: 7258, numRuns: 300 },
      );
    });
  });
});
