import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { CLIENTS } from '../../support/clients.ts';
import { useStacks } from '../../support/stack.ts';
import { tokenFor } from '../../support/tokens.ts';
import { callTool, search, textOf } from '../../support/wire.ts';

const SOURCES = [
  {
    doc_title: '轮胎检验办法',
    clause: '第七条',
    page: 12,
    text: '检验机构应当保存检验记录，保存期限不得少于六年。',
  },
  {
    doc_title: '轮胎销售办法',
    status: '已废止',
    text: '销售者未标明生产日期的，处二万元以上五万元以下罚款。',
  },
];

describe('check_draft', () => {
  const startStack = useStacks();
  async function start(settings = {}, reply = {}) {
    const stack = await startStack(settings);
    stack.backend.answer = () => ({ answer: '见[1]。', sources: SOURCES, ...reply });
    const found = (await search(stack.url, 'q')).structuredContent;
    const uris = found.sources.map(({ uri }) => uri);
    const check = (draft, list = uris, options = {}) =>
      callTool(stack.url, 'check_draft', { draft, uris: list }, options);
    return { ...stack, found, uris, check };
  }

  for (const [name, connect] of Object.entries(CLIENTS)) {
    it(`shows ${name} what the source says instead, in both halves, without the backend`, async () => {
      const { url, uris, backend } = await start();
      const client = await connect(url);
      await client.listTools();
      const draft = '  检验记录的保存期限不得超过六年[1]。';
      const result = await client.callTool({ name: 'check_draft', arguments: { draft, uris } });
      await client.close();
      const [{ start: from, end, verdict, problem, text, evidence }] = result.structuredContent.statements;
      assert.deepEqual(
        [verdict, problem, evidence],
        ['differs', 'direction', [{ source: 1, quote: SOURCES[0].text }]],
      );
      assert.deepEqual([from, draft.slice(from, end)], [2, text]);
      assert.ok(textOf(result).includes(SOURCES[0].text));
      assert.equal(backend.asked.length, 1);
    });
  }

  it('numbers the sources as the uris are ordered, and knows their clause and status', async () => {
    const { check, uris } = await start();
    const draft = '按第七条，检验机构应当保存检验记录，保存期限不得少于6年[2]。';
    const quiet = (await check(draft, uris.toReversed())).structuredContent;
    assert.deepEqual([quiet.statements[0].verdict, quiet.warnings, quiet.notices], ['linked', [], []]);
    const { statements, notices } = (await check(draft)).structuredContent;
    assert.deepEqual([statements[0].verdict, notices[0].code], ['differs', 'source_not_in_force']);
  });

  it('is audited, with the passages and the counts of verdicts but not the draft', async () => {
    const { check, uris, audit } = await start();
    const draft = '检验记录的保存期限不得少于八年[1]。';
    await check(draft);
    const line = audit().at(-1);
    assert.deepEqual(
      [line.tool, line.outcome, line.sources.map(({ uri }) => uri), line.verdicts, line.question_sha256],
      [
        'check_draft',
        'ok',
        uris,
        { linked: 0, reworded: 0, differs: 1, not_found: 0, not_checked: 0 },
        createHash('sha256').update(draft).digest('hex'),
      ],
    );
    assert.ok(!JSON.stringify(line).includes('八年'));
  });

  it("refuses unknown URIs and someone else's alike, by position", async () => {
    const { check, uris } = await start();
    const unknown = `regulations://source/${'0'.repeat(20)}`;
    const words = (result) => [result.isError, /expired: (.*)\. Search again/.exec(textOf(result))?.[1]];
    assert.deepEqual(words(await check(`文[${unknown}]`, [uris[0], 'nonsense', uris[1]])), [
      true,
      `number 2 of uris, number 4 (${unknown} in the draft)`,
    ]);
    assert.deepEqual(words(await check('文', uris, { token: tokenFor('user-2') })), [
      true,
      'number 1 of uris, number 2 of uris',
    ]);
  });

  it('refuses a mistyped URI, and a list of references that numbers the sources otherwise', async () => {
    const { check, uris } = await start();
    assert.match(textOf(await check(`文[1](${uris[1].slice(0, -1)})`, uris)), /expired: number 3 \(/);
    assert.match(
      textOf(await check(`文[1]。\n\n[2]: ${uris[0]}\n[1]: ${uris[1]}`, undefined)),
      /as \[2\], but it is number 1/,
    );
  });

  it('numbers the URIs that a draft cites after uris, by first use, and then needs no uris', async () => {
    const { url, check, uris } = await start();
    const draft = `处二万元以上五万元以下罚款[${uris[1]}]。保存期限不得少于六年[办法](${uris[0]})[${uris[1]}]。`;
    const numbered = (list) => list.map((uri, i) => ({ n: i + 1, uri }));
    assert.deepEqual((await check(draft, [uris[0]])).structuredContent.sources, numbered(uris));
    for (const args of [{}, { uris: [] }, { uris: null }]) {
      const result = await callTool(url, 'check_draft', { draft, ...args });
      assert.deepEqual(result.structuredContent.sources, numbered(uris.toReversed()));
      assert.ok(textOf(result).includes(`[2] is ${uris[0]}`));
    }
    assert.match(textOf(await check('文', [])), /no source. Give uris, or cite/);
  });

  it('still checks a draft that it cannot save, and says that records are off', async () => {
    const { url, uris } = await start();
    const args = { draft: '保存期限不得少于八年[1]。', uris: [uris[0]], save_as: '备忘' };
    const { statements, notices } = (await callTool(url, 'check_draft', args)).structuredContent;
    assert.deepEqual([statements[0].verdict, notices.map(({ code }) => code)], ['differs', ['not_recorded']]);
    assert.match(notices[0].message, /records are off/);
  });

  it('refuses an answer_uri', async () => {
    const { check, found } = await start({ RESULT_MAX_CHARS: '100' }, { answer: '长'.repeat(200) });
    assert.match(textOf(await check('文', [found.answer_uri])), /answer_uri is a model's answer/);
  });

  it('takes uris that a model wrote as one string', async () => {
    const { check, uris } = await start();
    for (const list of [JSON.stringify(uris), uris.join(', ')]) {
      assert.equal(
        (await check('销售者未标明生产日期的，处2万元以上5万元以下罚款[2]。', list)).structuredContent
          .statements[0].verdict,
        'linked',
      );
    }
  });

  it('refuses past each limit, and names it', async () => {
    const { check, uris } = await start({}, { sources: [{ text: '条'.repeat(300_000) }] });
    assert.equal((await check('文'.repeat(20_000))).isError, undefined);
    assert.match(textOf(await check('文'.repeat(20_001))), /at most 20000 characters. Check it in parts/);
    assert.match(textOf(await check(' ')), /draft is required/);
    for (const list of [[7], Array(101).fill(uris[0])])
      assert.match(textOf(await check('文', list)), /uris must be a list of 1 to 100/);
    assert.match(textOf(await check('文', [uris[0], uris[0]])), /500000 characters in all/);
  });
});
