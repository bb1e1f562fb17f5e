import assert from 'node:assert/strict';
import { examine, resultMarkdown, unchecked } from '../../../lib/evidence/index.ts';
import { codesOf, examined } from './results.ts';

const text = '运营者应当保存充电记录。';

describe('a document that the question names', () => {
  const titles = [
    '电动汽车充电设施管理条例',
    'GB 7258—2017 运行安全',
    '49 CFR Part 573',
    'FMVSS No. 138',
    'un-r100-rev3.pdf',
  ];
  const noticesOn = (question: string) =>
    examined(
      '答',
      titles.map((doc_title) => ({ doc_title, text })),
      12_000,
      {},
      question,
    ).result.notices!;

  for (const name of [
    '《电动汽车充电设施管理条例实施办法》',
    'GB 18384',
    'GB 725',
    '49 CFR 577',
    '49 CFR 571.139',
    'UN R155',
    '(EU) 2018/858',
    '《产业发展规划》',
    'GB 7258-2012',
  ])
    it(`draws a notice if no source is from it: ${name}`, () => {
      const [{ code, document, message }] = noticesOn(`${name} 有什么要求？`);
      assert.deepEqual([code, document], ['document_not_returned', name]);
      assert.match(message, /The sources are from "电动汽车充电设施管理条例", .* Check whether/);
    });

  for (const name of [
    '《充电设施条例》第三条',
    'gb7258',
    'GB 7258-2017',
    '49 CFR 573.6',
    '49 CFR 571.138',
    'UN R100',
    '《充电记录》',
    'GB 7258《机动车运行安全技术条件》',
  ])
    it(`draws none otherwise: ${name}`, () => assert.deepEqual(noticesOn(`${name} 有什么要求？`), []));
});

describe('two documents side by side', () => {
  for (const [question, document] of [
    ['《充电条例》《充电条例实施办法》', '《充电条例实施办法》'],
    ['《充电条例》 GB 18384', 'GB 18384'],
  ])
    it(`are each looked for: ${question}`, () => {
      const { notices } = examined('答', [{ doc_title: '充电条例', text }], 12_000, {}, question).result;
      assert.deepEqual(
        notices!.map((each) => each.document),
        [document],
      );
    });
});

describe('notices', () => {
  it('say that the backend cut its context', () => {
    assert.deepEqual(codesOf(examined(text, [text], 12_000, { truncated: true }).result.notices), [
      'context_truncated',
    ]);
  });

  it('keep the repeal of a URI that one reply gives two statuses', () => {
    for (const statuses of [
      ['废止', '现行'],
      ['现行', '废止'],
    ]) {
      const { wholeTexts } = examined(
        text,
        statuses.map((status) => ({ doc_id: 'd', status, text })),
      );
      assert.deepEqual(
        wholeTexts.map(([, { status }]) => status),
        ['废止'],
      );
    }
  });
});

describe('a job', () => {
  const job = {
    question: '问',
    reply: { answer: '应保存9年[1]。', sources: [{ text, fields: [] }] },
    maxChars: 9000,
    wantsWhole: true,
  };

  it('of passages has no answer to miss', () => {
    const { result } = examine({ ...job, kind: 'passages', reply: { ...job.reply, answer: '' } });
    assert.match(resultMarkdown(result), /^## Sources\n/);
  });

  it('that was not checked gives its texts, and says so', () => {
    const { result, whole } = unchecked({ ...job, kind: 'answer' });
    assert.deepEqual(
      [result.answer, result.sources[0].text, result.statements],
      [job.reply.answer, text, []],
    );
    assert.deepEqual(
      [codesOf(result.notices), codesOf(whole!.notices)],
      [['statements_not_checked'], ['statements_not_checked']],
    );
  });
});
