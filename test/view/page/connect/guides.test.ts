import assert from 'node:assert/strict';
import { usage as initUsage } from '../../../../lib/cli/init.ts';
import { CLIENT_IDS } from '../../../../lib/contract/client-entry.ts';
import { guide } from '../../../../lib/view/page/connect/guides.ts';
import { en } from '../../../../lib/view/page/texts-en.ts';

const ENDPOINT = 'https://regs.example/prefix/mcp/';
const URL_CLIENTS = CLIENT_IDS.filter((id) => id !== 'claude-desktop');
const ways = (client, signIn, oauth = false) => guide(client, ENDPOINT, { signIn, oauth });

describe("the setup page's steps", () => {
  describe('in step with init', () => {
    it('has Claude Code closed first, since it would overwrite the change', () => {
      assert.match(en[ways('claude-code', 'password')[0].steps[1].text], /^Close Claude Code/);
    });

    it('shows an init command for each client, with flags that init has', () => {
      for (const client of CLIENT_IDS) {
        const { snippet } = ways(client, 'password').find(({ way }) => way === 'bridge')!.steps[1]!;
        assert.match(snippet!, RegExp(`^node ai-regulations-mcp.mjs init ${client} .*--url ${ENDPOINT}$`));
        for (const flag of snippet!.match(/--\w+/g)!) assert.ok(initUsage.includes(`\n  ${flag} `), flag);
      }
    });
  });

  for (const client of ['vscode', 'cursor', 'claude-code']) {
    it(`says how to merge each part of the JSON for ${client}, which has a token only if one is needed`, () => {
      for (const signIn of ['token', 'none']) {
        const { snippet, hint } = ways(client, signIn)[0].steps[0];
        for (const key of Object.keys(JSON.parse(snippet))) assert.ok(en[hint].includes(`\`${key}\``), key);
        assert.ok(snippet.includes(ENDPOINT));
        assert.equal(snippet.includes('Bearer'), signIn === 'token');
      }
    });
  }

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
