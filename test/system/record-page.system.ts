import assert from 'node:assert/strict';
import { hash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { useStacks } from '../support/stack.ts';
import { tokenFor } from '../support/tokens.ts';
import { until } from '../support/wire.ts';
import { usePrefixProxy } from './browser-proxy.ts';
import { useSite } from './browser-site.ts';
import {
  alertOn,
  allTextOn,
  differing,
  download,
  follow,
  PHONE,
  press,
  sees,
  signIn,
} from './browser-steps.ts';
import { useChromium } from './chromium.ts';

const FILING = { doc_title: '备案规定', section_title: '第三条', text: '生产者应当在十个工作日内备案。' };
const KEEPING = {
  doc_title: 'GB 7258—2017',
  section_title: '第九条',
  text: '召回记录的保存期不得少于十年。',
};
const SELLING = { doc_title: '销售规定', section_title: '第五条', text: '销售者应当立即停止销售缺陷产品。' };

const heading = (page, name) => page.getByRole('heading', { name, exact: true }).waitFor();

async function lists(page, questions) {
  const listed = () => page.locator('.records li > a').allTextContents();
  await until(async () => String(await listed()) === String(questions)).catch(() => {});
  assert.deepEqual(await listed(), questions);
}

describe('records in Chromium', () => {
  const site = useSite({ RECORDS_AUDITOR_ROLES: 'audit', BACKEND_SEARCH_PATH: '/search' }, { records: true });
  const start = useStacks();
  const open = useChromium();
  const behindPrefix = usePrefixProxy();

  const fileOf = (id) =>
    join(
      site.folder,
      readdirSync(site.folder, { recursive: true, encoding: 'utf8' }).find((path) =>
        path.endsWith(`${id}.json`),
      )!,
    );

  function answered(user, question, answer, sources = [FILING]) {
    site.backend.answer = () => ({ answer, sources });
    return site.search(user, question);
  }

  async function signedIn(address, user, options = {}) {
    const page = await open(address, options);
    await signIn(page, user);
    return page;
  }

  it("lets an auditor sign in once, find the team's records that differ, open two and export one", async () => {
    await answered('zhao', '赵的备案问题', '生产者应当在15个工作日内备案[1]。');
    await answered('zhao', '赵的正确回答', '生产者应当在10个工作日内备案[1]。');
    await answered('qian', '钱的保存问题', '召回记录的保存期不得少于5年[1]。', [KEEPING]);
    site.backend.login = () => ({ access_token: tokenFor('sun', { role: 'audit' }) });
    const page = await signedIn(site.home, 'sun');
    await follow(page, 'Records');
    await sees(page, 'among your own records');
    await page.getByLabel('Whose').selectOption('All users');
    await lists(page, ['钱的保存问题', '赵的正确回答', '赵的备案问题']);
    await page.getByLabel('Verdict').selectOption('differs');
    await lists(page, ['钱的保存问题', '赵的备案问题']);
    assert.equal(new URL(page.url()).search, '?verdict=differs&user=*');
    assert.match(await page.locator('.records li').first().innerText(), /Answer\s+qian[^]*1 .*differs/);
    const time = await page.locator('.records time').first().textContent();

    await follow(page, '钱的保存问题');
    assert.match(await differing(page).innerText(), /5年[^]*十年/);
    assert.equal(await page.textContent('.ev-record time'), time);
    assert.equal(await page.title(), '钱的保存问题 · AI Regulations');
    await page.goBack();
    // The keyboard goes on from the record that was open.
    await page.locator('.records li > a:focus').waitFor();
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await heading(page, '赵的备案问题');
    const { name, bytes } = await download(page, 'Download for filing');
    assert.match(name, /\d{4}-\d\d-\d\d.*赵的备案问题.*\.html$/);
    assert.match(String(bytes), /<html lang="en"[^]*15个工作日/);

    await follow(page, 'Back to the list');
    await page.getByLabel('Question, title or regulation').fill('gb7258');
    await page.keyboard.press('Enter');
    await lists(page, ['钱的保存问题']);
    await page.getByLabel('Only this user').fill('zhao');
    await press(page, 'Search');
    await sees(page, 'No record matches');
    assert.equal(site.backend.logins.length, 1);
  });

  it('checks a saved draft again, and shows the amended words and the statement that is now wrong', async () => {
    const first = await answered('zhou', '备案与保存', '见原文。', [FILING, KEEPING]);
    const second = await answered('zhou', '停止销售', '见原文。', [SELLING]);
    const { record_url } = await site.call('zhou', 'check_draft', {
      draft:
        '召回记录的保存期不得少于十年[2]。销售者应当立即停止销售缺陷产品[3]。生产者应当在十个工作日内备案[1]。',
      uris: [...first.sources, ...second.sources].map(({ uri }) => uri),
      save_as: '召回备忘录',
    });
    const amended = { ...FILING, text: '生产者应当在五个工作日内备案。' };
    const page = await signedIn(record_url, 'zhou');
    const searched: string[] = [];
    let release;
    site.backend.routes['/search'] = async ({ query }, res) => {
      searched.push(query);
      if (query === '备案与保存') return { results: [amended, KEEPING] };
      if (release) return { results: [] };
      await new Promise((resolve) => (release = resolve));
      res.statusCode = 500;
      return {};
    };
    await press(page, 'Check again');
    await sees(page, 'question 2 of 2');
    await until(() => release);
    release();
    await press(page, 'Try again');

    await sees(page, 'Statements that got worse');
    assert.deepEqual(searched, ['备案与保存', '停止销售', '停止销售']);
    assert.equal(site.backend.asked.length, 2);
    assert.match(await page.locator('.changes li').first().innerText(), /十个工作日内备案[^]*→[^]*Differs/);
    assert.match(await page.innerText('.diff del'), /^十/);
    assert.match(await page.innerText('.diff ins'), /^五/);
    assert.match(await page.innerText('[data-state=not_returned]'), /no proof of a repeal[^]*销售规定/);
    assert.doesNotMatch(await page.innerText('[data-state=same]'), /销售规定|备案规定/);
    assert.match(await differing(page).innerText(), /十个工作日[^]*五个工作日/);
    await page.getByRole('radio', { name: 'As recorded' }).check();
    assert.equal(await differing(page).count(), 0);
  });

  it('opens links as mail leaves them with one sign-in, and leaves no id in the address after signing out', async () => {
    const { record_url, record_id } = await site.search('wu');
    const page = await open(`${record_url}.`);
    await page.getByLabel('Username').waitFor();
    assert.doesNotMatch(await page.content(), /备案/);
    await signIn(page, 'wu');
    await sees(page, site.audit().findLast((line) => line.record_sha256).record_sha256);
    for (const ending of ['。请查收', ').', '/']) {
      await page.goto(record_url + ending);
      await heading(page, '备案期限');
      assert.equal(page.url(), record_url);
    }
    await follow(page, 'Connect and ask');
    await page.goBack();
    assert.equal(
      await page.locator('link[rel=icon]').evaluate((link) => link.getAttribute('href')),
      `${site.home}page/icon.svg`,
    );

    await press(page, 'Sign out');
    await page.getByLabel('Username').waitFor();
    assert.doesNotMatch(
      page.url() + (await page.title()) + (await allTextOn(page)),
      RegExp(`备案|${record_id}`),
    );
    await page.goto(record_url);
    await signIn(page, 'someone-else');
    assert.match(await alertOn(page), /^No such record was found/);
  });

  it('saves one file for a double click, and keeps the record when a download fails', async () => {
    const { record_id, record_url } = await site.search('zheng');
    const page = await signedIn(record_url, 'zheng', { locale: 'zh-CN' });
    const saved: string[] = [];
    page.on('download', (file) => saved.push(file.suggestedFilename().split('.').at(-1)!));
    await page.getByRole('button', { name: '下载 Excel' }).dblclick({ delay: 150 });
    await until(() => saved.length > 0);
    const json = await download(page, '下载 JSON');
    assert.deepEqual(json.bytes, readFileSync(fileOf(record_id)));
    const exported = await download(page, '下载存档文件');
    assert.match(String(exported.bytes), RegExp(`<html lang="zh-CN"[^]*${hash('sha256', json.bytes)}`));
    assert.deepEqual(saved, ['xlsx', 'json', 'html']);

    await page.context().setOffline(true);
    await press(page, '下载 Excel');
    assert.match(await alertOn(page), /无法连接服务/);
    await heading(page, '备案期限');
  });

  it('says in Chinese why a record did not open, and opens it at the next try', async () => {
    const { record_id, record_url } = await site.search('feng');
    const stored = readFileSync(fileOf(record_id));
    writeFileSync(fileOf(record_id), '{"v":1,');
    const page = await signedIn(record_url, 'feng', { locale: 'zh-CN' });
    assert.match(await alertOn(page), /^该记录的文件已损坏/);
    await follow(page, '返回列表');
    await follow(page, '已损坏的记录');
    await alertOn(page);
    const causes = {
      forbidden: '无权查看',
      audit_failed: '审计日志无法写入，暂时不能打开',
      records_unavailable: '暂时无法读取记录',
    };
    for (const [error, text] of Object.entries(causes)) {
      await page.route('**/*.json', (route) => route.fulfill({ status: 503, json: { error } }), { times: 1 });
      await press(page, '重试');
      await sees(page, text);
    }
    writeFileSync(fileOf(record_id), stored);
    await press(page, '重试');
    await heading(page, '备案期限');
  });

  it('pages through a search, with the place in the address', async () => {
    const questions = Array.from({ length: 22 }, (_, i) => `第${22 - i}个问题`);
    for (const question of ['别的事情', ...questions.toReversed()]) await site.search('chen', question);
    const page = await signedIn(`${site.home}records?q=问题`, 'chen');
    await lists(page, questions.slice(0, 20));
    assert.equal(await page.getByLabel('Whose').count(), 0);
    await follow(page, 'Older records');
    await page.reload();
    await lists(page, questions.slice(20));
    assert.equal(await page.getByRole('link', { name: 'Older records' }).count(), 0);
    await page.goBack();
    await lists(page, questions.slice(0, 20));
  });

  it("never says none of a list that is incomplete, nor counts an older check's sentences as linked", async () => {
    const page = await open(`${site.home}records`);
    const row = {
      id: 'a1',
      time: '2025-01-02T03:04:05Z',
      question: '旧记录',
      kind: 'answer',
      verdicts: { closest: 2 },
      older_check: true,
    };
    const replies = [{ records: [], incomplete: true }, { records: [row] }];
    await page.route('**/records.json', (route) => route.fulfill({ json: replies.shift() }));
    await signIn(page);
    await sees(page, 'may lack some records');
    assert.equal(await page.locator('.empty').count(), 0);
    await press(page, 'Try again');
    assert.match(await page.innerText('.records li'), /2 .*older check/);
    assert.equal(await page.locator('.ev-sign[data-verdict=linked]').count(), 0);
  });

  it("opens on a phone with the conflict in sight, behind a proxy's prefix, with no setup page or search route", async () => {
    const { record_id } = await answered('chu', '手机上的问题', '生产者应当在15个工作日内备案[1]。');
    const { url, backend } = await start({ RECORDS_DIR: site.folder, SETUP_PAGE_ENABLED: 'false' });
    const page = await signedIn(`${await behindPrefix(url)}records/${record_id}/`, 'chu', PHONE);
    const { y } = (await differing(page).boundingBox())!;
    assert.ok(y < PHONE.viewport.height - 100, `it starts at ${y}`);
    assert.equal(await page.evaluate('document.documentElement.scrollWidth'), PHONE.viewport.width);
    assert.equal(await page.getByRole('navigation').count(), 0);

    backend.answer = () => ({ answer: '见原文。', sources: [{ ...FILING, status: '已废止' }] });
    await press(page, 'Check again');
    assert.match(await page.innerText('[data-state=not_in_force]'), /备案规定.*已废止/);
    assert.deepEqual(backend.asked[0].body, { query: '手机上的问题', top_k: 5 });
    await follow(page, 'Back to the list');
    await lists(page, ['手机上的问题', '手机上的问题']);
  });
});
