import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { startV1 } from '../client/extension.ts';
import { emptyHome, useCleanup } from '../client/scripted-sidecar.ts';
import { useFolder } from '../support/cli.ts';
import { connectPinned, connectV1 } from '../support/clients.ts';
import { useStacks } from '../support/stack.ts';
import { tokenFor } from '../support/tokens.ts';
import { CHINESE, ENGLISH, MARKED_UP } from '../view/samples.ts';
import { watchForMarkup } from './browser-steps.ts';
import { showCard } from './chat.ts';
import { useChromium } from './chromium.ts';

const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

describe('the card, under the official host bridge', () => {
  const open = useChromium();
  const later = useCleanup();
  const startStack = useStacks();
  const folder = useFolder();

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

  /** Does what a chat does: finds the tool's card, frames it, and gives it the call and its result. */
  async function startChat(sample, { connect = connectV1, settings = {}, ...host }: any = {}) {
    const { url, backend } = await startStack({ EVIDENCE_CARD: 'true', ...settings });
    backend.answer = () => ({ answer: sample.answer, sources: sample.sources });
    const client = await connect(url);
    later(() => client.close());
    const tool = (await client.listTools()).tools.find(({ name }) => name === 'search_regulations');
    const { contents } = await client.readResource({ uri: tool._meta.ui.resourceUri });

    const page = await open('about:blank');
    const effects = watchForMarkup(page);
    const callTool = (params) => client.callTool(params);
    const { card, tell } = await showCard(page, contents[0].text, {
      callTool,
      capabilities: { serverTools: {} },
      ...host,
    });
    async function ask(onTheWay = (result) => result) {
      const call = { name: tool.name, arguments: { query: sample.question ?? '问' } };
      await tell('sendToolInput', { arguments: call.arguments });
      const result = await callTool(call);
      await tell('sendToolResult', onTheWay(result));
      return result;
    }
    return { page, card, tell, ask, backend, effects };
  }

  for (const [name, connect] of Object.entries({
    'in the era of initialize': connectV1,
    'in the stateless era': connectPinned,
    'through the bridge': throughBridge,
  })) {
    it(`shows a conflict beside its source, and fetches a cut passage, ${name}`, async () => {
      const long = { text: `${'本条另有规定的除外。'.repeat(6000)}（完）` };
      const { card, ask } = await startChat({ ...CHINESE, sources: [...CHINESE.sources, long] }, { connect });
      await card.getByText('Searching the regulations').waitFor();
      await ask();
      await card.locator('.ev-comparison').waitFor();
      assert.deepEqual(await card.locator('.ev-comparison mark').allTextContents(), ['五年', '十年']);

      await card.locator('#source-4 .ev-head').click();
      await card.getByRole('button', { name: 'Show the whole text' }).click();
      await card.getByText('（完）').waitFor();
      assert.equal(await card.locator('#source-4 .ev-passage').textContent(), long.text);
    });
  }

  it("follows the chat's language and theme, and asks for its own height", async () => {
    const { page, card, tell, ask } = await startChat(ENGLISH, {
      hostContext: { locale: 'zh-CN', theme: 'dark' },
    });
    const background = () => card.locator('body').evaluate((body) => getComputedStyle(body).backgroundColor);
    await ask();
    await card.getByText('数字与原文不一致').waitFor();
    assert.equal(await background(), 'rgb(26, 32, 31)');
    const height = await card
      .locator('body')
      .evaluate((body) => Math.ceil(body.getBoundingClientRect().height));
    await page.waitForFunction((height) => document.querySelector('iframe').offsetHeight === height, height);

    await tell('setHostContext', { locale: 'en-GB', theme: 'light' });
    await card.getByText('A figure does not match').waitFor();
    assert.equal(await background(), 'rgb(255, 255, 255)');
    assert.deepEqual(await tell('teardownResource', {}), {});
  });

  it('draws a pending result', async () => {
    const { card, ask, backend } = await startChat(ENGLISH, { settings: { ANSWER_WAIT_MS: '1000' } });
    later(backend.hold());
    await ask();
    await card.getByText('The answer is still being written').waitFor();
  });

  it('draws a failure in Chinese', async () => {
    const { card, ask, backend } = await startChat(ENGLISH, { hostContext: { locale: 'zh-CN' } });
    await backend.stop();
    await ask();
    assert.match(await card.getByRole('alert').innerText(), /^无法连接法规服务[^a-z]*$/i);
  });

  it('says that a call was cancelled', async () => {
    const { card, tell } = await startChat(ENGLISH);
    await tell('sendToolCancelled', { reason: 'user action' });
    await card.getByText('The search was cancelled.').waitFor();
  });

  it('draws what is left when a host drops the display, or the structured half too', async () => {
    const { card, ask } = await startChat(ENGLISH);
    await ask((result) => ({ ...result, _meta: undefined }));
    assert.match(await card.locator('.ev-comparison').innerText(), /30 minutes[^]*20 minutes/);
    const { content } = await ask(({ content }) => ({ content }));
    assert.equal(await card.locator('.card-text').textContent(), content[0].text);
  });

  it('has the chat open the record, or else shows its address', async () => {
    const settings = { RECORDS_DIR: folder.path };
    const able = await startChat(ENGLISH, { settings, capabilities: { openLinks: {} } });
    const { record_url } = (await able.ask()).structuredContent;
    await able.card.getByRole('button', { name: 'Open the record' }).click();
    await able.page.waitForFunction((url) => (window as any).links[0] === url, record_url);

    const unable = await startChat(ENGLISH, { settings });
    await unable.card.getByText((await unable.ask()).structuredContent.record_url).waitFor();
  });

  it('takes messages from its parent only', async () => {
    const { card } = await startChat(ENGLISH);
    await card.locator('body').evaluate(
      () =>
        new Promise((resolve) => {
          addEventListener('message', () => resolve(true));
          postMessage({ jsonrpc: '2.0', method: 'ui/notifications/tool-cancelled', params: {} }, '*');
        }),
    );
    assert.match(await card.getByRole('status').innerText(), /^Searching/);
  });

  it('runs and loads nothing that a question, an answer, a title or a passage holds', async () => {
    const { card, ask, effects } = await startChat(MARKED_UP);
    await ask();
    assert.match(await card.locator('.ev-head').innerText(), /<img src="\/planted"/);
    assert.deepEqual(await effects(card.locator('body')), []);
  });
});
