import assert from 'node:assert/strict';
import { usage as initUsage } from '../../../lib/cli/init.ts';
import { asConfig, CLIENT_IDS, CLIENT_NAMES, directEntry } from '../../../lib/client/init/entry.ts';
import { CLIENTS, guide } from '../../../lib/view/page/guides.ts';

const ENDPOINT = 'https://regs.example/prefix/mcp/';
const URL_CLIENTS = CLIENT_IDS.filter((id) => id !== 'claude-desktop');
const ways = (client, signIn, oauth = false) => guide(client, ENDPOINT, { signIn, oauth });

describe("the setup page's steps", () => {
  describe('in step with init', () => {
    it('offers the same clients', () => {
      assert.deepEqual(CLIENTS, CLIENT_NAMES);
    });

    for (const client of URL_CLIENTS) {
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

  describe('with browser sign-in', () => {
    const firstStep = (client) => ways(client, 'password', true)[0].steps[0];

    for (const client of URL_CLIENTS) {
      it(`leads for ${client} with the URL alone, and falls back on a token`, () => {
        const [best, fallback] = ways(client, 'password', true);
        assert.deepEqual([best.way, fallback.way], ['browser', 'direct']);
        assert.ok(firstStep(client).snippet.includes(ENDPOINT));
        assert.doesNotMatch(JSON.stringify(best), /Bearer|token|node /i);
      });
    }

    it('keeps the extension for Claude Desktop, with no address to enter', () => {
      const [{ way, steps }] = ways('claude-desktop', 'password', true);
      assert.equal(way, 'extension');
      assert.ok(!JSON.stringify(steps).includes(ENDPOINT));
    });

    it('links to VS Code with the named entry as URL-encoded JSON', () => {
      const [handler, entry] = firstStep('vscode').install.split('?');
      assert.equal(handler, 'vscode:mcp/install');
      assert.deepEqual(JSON.parse(decodeURIComponent(entry)), {
        name: 'ai-regulations',
        type: 'http',
        url: ENDPOINT,
      });
    });

    it('links to Cursor with the name, and the entry in base64', () => {
      const [handler, query] = firstStep('cursor').install.split('?');
      const { name, config } = Object.fromEntries(new URLSearchParams(query));
      assert.equal(handler, 'cursor://anysphere.cursor-deeplink/mcp/install');
      assert.equal(name, 'ai-regulations');
      assert.deepEqual(JSON.parse(atob(config)), { url: ENDPOINT });
    });
  });
});
