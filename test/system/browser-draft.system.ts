import assert from 'node:assert/strict';
import { useStacks } from '../support/stack.ts';
import { alertOn, ask, press, sees, signIn, useSetupPage } from './browser-steps.ts';

const SOURCES = [
  { doc_title: '备案规定', text: '生产者应当在十个工作日内备案。' },
  { doc_title: '保存规定', text: '召回记录的保存期不得少于十年。' },
];
const ANSWER = '生产者应当在10个工作日内备案[1]。召回记录的保存期不得少于10年[2]。';

const editor = (page) => page.getByLabel('Change the text');

describe('editing an answer on the setup page, in Chromium', () => {
  const start = useStacks();
  const open = useSetupPage();

  async function editing(answer = ANSWER) {
    const { url, backend } = await start();
    backend.answer = () => ({ answer, sources: SOURCES });
    const page = await open(url);
    await signIn(page);
    await ask(page);
    await press(page, 'Edit the answer and check it');
    await editor(page).waitFor();
    return { page, backend };
  }

  it("shows a changed figure beside the source's words, without asking the backend", async () => {
    const { page, backend } = await editing();
    assert.equal(await editor(page).inputValue(), ANSWER);
    assert.equal(await page.locator('.ev-comparison').count(), 0);
    await editor(page).fill(ANSWER.replace('10年', '5年'));
    await sees(page, 'The result below is not for this text yet');
    await press(page, 'Check');
    await sees(page, 'Your text has been checked');
    assert.match(await page.locator('.ev-comparison').innerText(), /不得少于5年[^]*不得少于十年/);
    assert.equal(backend.asked.length, 1);

    await press(page, 'Back to the original answer');
    await page.locator('.edit:focus').waitFor();
    assert.equal(await page.locator('.ev-comparison').count(), 0);
  });

  it('shows a newcomer a catch in one click, and offers that only before they edit', async () => {
    const { page } = await editing();
    await press(page, 'Show me: make one figure wrong');
    assert.match(await page.locator('.ev-comparison').innerText(), /20个工作日[^]*十个工作日/);
    assert.equal(await page.getByRole('button', { name: 'Show me' }).count(), 0);
  });

  it('raises no alarm for an unchanged answer whose marks count from zero', async () => {
    const { page } = await editing(ANSWER.replace('[1]', '[ID:0]').replace('[2]', '[ID:1]'));
    await press(page, 'Check');
    await page.getByRole('heading', { name: /^Your/ }).waitFor();
    await sees(page, '2 linked');
    assert.equal(await page.locator('.ev-comparison, .ev-cautions').count(), 0);
  });

  it('edits the whole of an answer that was cut, from its start', async () => {
    const answer = `${'以下内容仅供参考。'.repeat(5400)}${ANSWER}`;
    const { page } = await editing(answer);
    assert.ok(!(await page.locator('.ev-answer').innerText()).includes('10年'));
    assert.equal(await editor(page).inputValue(), answer);
    assert.equal(await editor(page).evaluate((box) => box.scrollTop), 0);
  });

  it('keeps a text that is too long to check, and says what to do', async () => {
    const { page } = await editing();
    const long = 'Too long. '.repeat(12_000);
    await editor(page).fill(long);
    await press(page, 'Check');
    assert.match(await alertOn(page), /too long to check/);
    assert.equal(await editor(page).inputValue(), long);
  });

  it('keeps the edit when the sources have expired, and fetches them again', async () => {
    const [{ url, backend }, restarted] = [
      await start({ AUTH_ENABLED: 'false' }),
      await start({ AUTH_ENABLED: 'false' }),
    ];
    backend.answer = restarted.backend.answer = () => ({ answer: ANSWER, sources: SOURCES });
    const page = await open(url);
    await ask(page);
    await press(page, 'Edit the answer and check it');
    await editor(page).fill(ANSWER.replace('10年', '5年'));
    // Another sidecar knows none of the sources, like this one an hour later.
    await page.route('**/mcp/', async (route) => {
      const headers = { 'Content-Type': 'application/json', Accept: 'application/json' };
      const reply = await fetch(restarted.url, { method: 'POST', headers, body: route.request().postData() });
      await route.fulfill({ json: await reply.json() });
    });
    await press(page, 'Check');
    await sees(page, 'sources of this answer have expired');
    await press(page, 'Fetch the sources and check');
    assert.match(await page.locator('.ev-comparison').innerText(), /5年[^]*十年/);
    assert.equal(restarted.backend.asked.length, 1);
  });

  it('keeps the edit over a new sign-in of the same user', async () => {
    const { page } = await editing();
    await editor(page).fill('我的修改[1]');
    await page.route(
      '**/mcp/',
      (route) => route.continue({ headers: { ...route.request().headers(), authorization: 'Bearer stale' } }),
      { times: 1 },
    );
    await press(page, 'Check');
    await sees(page, 'Sign in again');
    assert.equal(await editor(page).isVisible(), false);
    await signIn(page);
    await press(page, 'Check');
    await page.locator('.ev-answer').getByText('我的修改').waitFor();
  });
});
