import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { OUTCOME_META_KEY } from '../../lib/contract/outcome.ts';
import { pendingResult } from '../../lib/contract/result.ts';
import { startV1 } from '../client/extension.ts';
import { emptyHome, useCleanup } from '../client/scripted-sidecar.ts';
import { useStacks } from '../support/stack.ts';
import { tokenFor } from '../support/tokens.ts';
import { CHINESE, ENGLISH, MARKED_UP, resultOf } from '../view/samples.ts';
import { watchForMarkup } from './browser-steps.ts';
import { asToolResult, showCard } from './chat.ts';
import { useChromium } from './chromium.ts';

const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

const LONG = { text: `${'本条另有规定的除外。'.repeat(6000)}（完）` };
const CUT = { ...CHINESE, sources: [...CHINESE.sources, LONG] };

describe('the card, under the official host bridge', () => {
  const open = useChromium();
  const later = useCleanup();
  const startStack = useStacks();

  const throughBridge = (url) =>
    startV1(
      {
        command: process.execPath,
        args: [MAIN, 'connect', url],
        env: { ...emptyHome(later), MCP_TOKEN: tokenFor() },
        stderr: 'ignore',
      },
      later,
    );

  async function showWhole(card) {
    await card.locator('#source-4 .ev-head').click();
    await card.locator('#source-4').getByText('Show the whole text').click();
  }

  // It does what a chat does: finds the tool's card, frames it, and gives it the call and its result.
  it('shows a conflict above its source, and fetches a cut passage, through the bridge', async () => {
    const { url, backend } = await startStack({ EVIDENCE_CARD: 'true' });
    backend.answer = () => ({ answer: CUT.answer, sources: CUT.sources });
    const page = await open('about:blank');
    const client = await throughBridge(url);
    later(() => client.close());
    await page.exposeFunction('callTool', (params) => client.callTool(params));
    const tool = (await client.listTools()).tools.find(({ name }) => name === 'search_regulations');
    const { contents } = await client.readResource({ uri: tool._meta.ui.resourceUri });
    const { card, tell } = await showCard(page, {
      html: contents[0].text,
      capabilities: { serverTools: {} },
    });
    await card.getByText('Searching the regulations').waitFor();
    const call = { name: tool.name, arguments: { query: CUT.question } };
    await tell('sendToolInput', { arguments: call.arguments });
    await tell('sendToolResult', await client.callTool(call));

    await showWhole(card);
    await card.locator('#source-4 .ev-link').waitFor({ state: 'detached' });
    assert.equal(await card.locator('#source-4 .ev-passage').textContent(), LONG.text);
    assert.deepEqual(await card.locator('.ev-first .ev-conflict').allTextContents(), ['五年', '十年']);
  });

  it("follows the chat's language and theme, asks for its own height, and has the chat open the record", async () => {
    const page = await open('about:blank');
    const { result, display } = resultOf(ENGLISH);
    const recorded = asToolResult({
      result: { ...result, record_url: 'http://regs.test/records/a' },
      display,
    });
    const { card, tell } = await showCard(page, {
      hostContext: { locale: 'zh-CN', theme: 'dark' },
      capabilities: { openLinks: {} },
    });
    const body = card.locator('body');
    const background = () => body.evaluate((one) => getComputedStyle(one).backgroundColor);
    await tell('sendToolResult', recorded);
    await card.getByText('数字与原文不一致').waitFor();
    assert.equal(await background(), 'rgb(26, 32, 31)');
    const height = await body.evaluate((one) => Math.ceil(one.getBoundingClientRect().height));
    await page.waitForFunction((height) => document.querySelector('iframe').offsetHeight === height, height);

    await tell('setHostContext', { locale: 'en-GB', theme: 'light' });
    await card.getByText('Open the record').click();
    await page.waitForFunction(() => (window as any).links[0] === 'http://regs.test/records/a');
    assert.equal(await background(), 'rgb(255, 255, 255)');
    assert.deepEqual(await tell('teardownResource', {}), {});

    await (await showCard(page)).tell('sendToolResult', recorded);
    await card.getByText('http://regs.test/records/a').waitFor();
  });

  it('is never blank, whatever the call or the host left it', async () => {
    const page = await open('about:blank');
    const failed = { content: [], isError: true, _meta: { [OUTCOME_META_KEY]: 'unreachable' } };
    const cases: [string, object, RegExp][] = [
      ['sendToolCancelled', { reason: 'user action' }, /The search was cancelled/],
      ['sendToolResult', asToolResult({ result: pendingResult('queued') }), /still being written/],
      ['sendToolResult', failed, /cannot be reached/],
      ['sendToolResult', asToolResult({ result: resultOf(ENGLISH).result }), /first.*30 minutes.*20 minutes/],
      [
        'sendToolResult',
        { content: [{ type: 'text', text: 'The text half' }] },
        /open the record.*The text half/,
      ],
      ['sendToolResult', { content: [] }, /open the record/],
    ];
    for (const [method, params, hasText] of cases) {
      const { card, tell } = await showCard(page);
      await tell(method, params);
      await card.locator('body', { hasText }).waitFor();
    }
  });

  it('keeps the answer when the host sends it the result of its own call, or strips that result', async () => {
    const page = await open('about:blank');
    const { card, tell } = await showCard(page, { capabilities: { serverTools: {} } });
    const content = [{ type: 'text', text: 'Source: …' }];
    const replies = [{ content }, { content, structuredContent: { text: '全文' } }];
    await page.exposeFunction('callTool', async () => {
      await tell('sendToolResult', replies[0]);
      return replies.shift();
    });
    await tell('sendToolResult', asToolResult(resultOf(CUT)));
    await showWhole(card);
    await card.getByText('Ask the assistant to read the whole source').waitFor();
    await card.getByText('Show the whole text').click();
    await card.locator('#source-4').getByText('全文').waitFor();
  });

  it('takes messages from its parent only, and runs nothing that a text holds', async () => {
    const page = await open('about:blank');
    const effects = watchForMarkup(page);
    const { card, tell } = await showCard(page);
    await card.locator('body').evaluate(
      () =>
        new Promise((resolve) => {
          addEventListener('message', () => resolve(true));
          postMessage({ jsonrpc: '2.0', method: 'ui/notifications/tool-cancelled', params: {} }, '*');
        }),
    );
    assert.match(await card.getByRole('status').innerText(), /^Searching/);

    await tell('sendToolResult', asToolResult(resultOf(MARKED_UP)));
    assert.match(await card.locator('.ev-head').innerText(), /<img src="\/planted"/);
    assert.deepEqual(await effects(card.locator('body')), []);
  });
});
