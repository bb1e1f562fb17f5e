import assert from 'node:assert/strict';
import { useStacks } from '../support/stack.ts';
import { until } from '../support/wire.ts';
import { MARKUP } from '../view/samples.ts';
import { allTextOn, ask, PHONE, press, sees, useSetupPage, watchForMarkup } from './browser-steps.ts';

const numbered = (count, filler = '') =>
  Array.from({ length: count }, (_, i) => ({
    doc_title: `规定${i + 1}`,
    text: `${filler}这是第${i + 1}份文件的原文。`,
  }));

const openSources = (page) =>
  page.locator('.ev-source[data-open]').evaluateAll((nodes) => nodes.map(({ id }) => id));

describe('an answer on the setup page, in Chromium', () => {
  const start = useStacks();
  const open = useSetupPage();

  async function shown(reply, options = {}) {
    const { url, backend } = await start({ AUTH_ENABLED: 'false' });
    backend.answer = () => reply;
    const page = await open(url, options);
    await ask(page);
    await page.locator('.ev').waitFor();
    return page;
  }

  it('runs and loads nothing from HTML in a question, an answer, a title, a field, a passage or a draft', async () => {
    const { url, backend } = await start({ AUTH_ENABLED: 'false' });
    const source = { doc_title: MARKUP, section_title: MARKUP, note: MARKUP, text: `原文 ${MARKUP}` };
    backend.answer = () => ({ answer: `回答 ${MARKUP} [1]`, sources: [source] });
    const page = await open(url);
    const effects = watchForMarkup(page);
    await ask(page, MARKUP);
    await sees(page, '原文');
    assert.equal(await page.textContent('.asked'), MARKUP);
    assert.match(await page.locator('.ev-title').first().innerText(), /^<img src="\/planted"/);
    assert.deepEqual(await effects(), []);
    await press(page, 'Edit the answer and check it');
    await page.getByLabel('Change the text').fill(`草稿 ${MARKUP} [1]`);
    await press(page, 'Check');
    await page.locator('.ev-answer').getByText('草稿').waitFor();
    assert.deepEqual(await effects(), []);
  });

  it("highlights a flagged figure, warns in the reader's language, and opens a cited source", async () => {
    const sources = [{ text: '十个工作日内备案' }, { text: '保存十年' }];
    const page = await shown({ answer: '15个工作日内备案[1]。保存10年[2]。', sources });
    await sees(page, 'A figure does not match the sources');
    assert.deepEqual(await page.locator('.ev-answer mark').allTextContents(), ['15个工作日']);
    assert.equal(await page.getByText('保存十年').isVisible(), false);
    await press(page, 'Source 2');
    await sees(page, '保存十年');
    await press(page, '中文');
    await sees(page, '数字与原文不一致');
  });

  it('highlights a flagged 5，000元', async () => {
    const page = await shown({ answer: '处5，000元罚款[1]。', sources: [{ text: '处三万元罚款。' }] });
    assert.deepEqual(await page.locator('.ev-answer mark').allTextContents(), ['5，000元']);
  });

  for (const [mark, cited] of [
    ['[2, 3]', [2, 3]],
    ['[1-3]', [1, 2, 3]],
    ['[来源2]', [2]],
    ['[^2]', [2]],
  ] as const) {
    it(`leads from ${mark} to each of its sources, and opens no uncited one`, async () => {
      const page = await shown({ answer: `详见文件${mark}。`, sources: numbered(4) });
      assert.deepEqual(await openSources(page), [`source-${cited[0]}`]);
      for (const n of cited.toReversed()) {
        await press(page, `Source ${n}`);
        await sees(page, `这是第${n}份文件的原文`);
      }
    });
  }

  for (const [screen, options] of Object.entries({ 'a laptop': {}, 'a phone': PHONE })) {
    it(`brings the linked sentence in sight among many long sources, on ${screen}`, async () => {
      const sources = numbered(12, '本条与问题无关。\n'.repeat(60));
      sources[10].text += '生产者应当保存召回记录。';
      sources[1].text += '销售者应当停止销售缺陷产品。';
      const page = await shown(
        { answer: '生产者应当保存召回记录[11]。销售者应当停止销售缺陷产品[2]。', sources },
        options,
      );
      for (const n of [2, 11, 2]) {
        await press(page, `Source ${n}`);
        const sentence = page.locator(`#source-${n} mark`).first();
        // What is at its middle is the sentence itself only if no edge of a box or of the screen hides it.
        await until(() =>
          sentence.evaluate((node) => {
            const { x, y, width, height } = node.getClientRects()[0];
            return node.contains(document.elementFromPoint(x + width / 2, y + height / 2));
          }),
        );
      }
    });
  }

  it('makes marks at least 44 px each way on a phone', async () => {
    const page = await shown({ answer: '详见文件[1][2]。', sources: numbered(2) }, PHONE);
    for (const name of ['Source 1', 'Source 2']) {
      const { width, height } = (await page.getByRole('button', { name }).boundingBox())!;
      assert.ok(width >= 44 && height >= 44, `${width} by ${height}`);
    }
  });

  it('explains an empty answer, and offers no edit of it', async () => {
    const page = await shown({ answer: '', sources: numbered(1) });
    await sees(page, /no answer|is empty/i);
    assert.equal(await page.getByRole('button', { name: 'Edit the answer' }).count(), 0);
  });

  it("shows what a citation needs, and none of a source's internal fields", async () => {
    const source = {
      doc_title: '测试规定',
      section_title: '第十二条',
      page_start: 37,
      chunk_id: 'c-9f3',
      score: 0.875,
      text: '原文',
    };
    const text = await allTextOn(await shown({ answer: '见[1]。', sources: [source] }));
    assert.match(text, /测试规定.*第十二条.*37/);
    assert.doesNotMatch(text, /chunk_id|c-9f3|0\.875|page_start/);
  });

  it('shows every flagged figure, also those that the warnings leave out', async () => {
    const figures = Array.from({ length: 15 }, (_, i) => `${i + 1}元`);
    const page = await shown({
      answer: figures.map((figure) => `罚款${figure}。`).join(''),
      sources: [{ text: '罚款' }],
    });
    assert.deepEqual(await page.locator('.ev-answer mark').allTextContents(), figures);
  });

  it('reads the whole of an answer and a passage that were cut', async () => {
    const [answer, text] = ['这是一段很长的回答。'.repeat(5000), '这是很长的原文𠮷。'.repeat(5000)];
    const page = await shown({ answer, sources: [{ text }] });
    for (const [part, whole] of Object.entries({ '.ev-answer': answer, '.ev-passage': text })) {
      assert.notEqual(await page.textContent(part), whole);
      await page
        .getByRole('button', { name: /^Show the whole/ })
        .first()
        .click();
      await until(async () => (await page.textContent(part)) === whole);
    }
  });

  it('repeats a pending call by itself, and the backend answers once', async () => {
    const { url, backend } = await start({ AUTH_ENABLED: 'false', ANSWER_WAIT_MS: '100' });
    const release = backend.hold();
    const page = await open(url);
    await ask(page);
    await sees(page, 'still working');
    release();
    await sees(page, '测试规定甲');
    assert.equal(backend.asked.length, 1);
  });
});
