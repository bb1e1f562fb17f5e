// Invented regulations, in the backend's own shape.
import assert from 'node:assert/strict';
import { examine } from '../../lib/evidence/index.ts';

export const CHINESE = {
  question: '示例车辆的召回记录要保存多久？颗粒物限值是多少？',
  answer: [
    '根据检索到的规定，要点如下：',
    '',
    '1. **记录保存：**生产者应当保存车辆的检验记录，保存期不得少于五年。[1]',
    '2. **备案：**生产者应当自确认缺陷之日起十个工作日内提交召回计划。[2]',
    '3. 经销商每季度须向行业协会报送客户回访情况。',
    '',
    '| 阶段 | 粒子数量限值（个/km） |',
    '|---|---|',
    '| 乙阶段 | 6.0×10<sup>11</sup> [3] |',
  ].join('\n'),
  sources: [
    {
      doc_id: 'sample-recall',
      doc_title: '示例车辆召回办法',
      section_title: '第九条',
      page_start: 3,
      chunk_id: 'chunk-0042',
      text: '第九条 生产者应当建立车辆的质量追溯制度。生产者应当保存车辆的检验记录，保存期不得少于十年。记录可以采用电子形式。',
    },
    {
      doc_id: 'sample-recall',
      doc_title: '示例车辆召回办法',
      section_title: '第十六条',
      page_start: 5,
      text: '第十六条 生产者应当自确认缺陷之日起十个工作日内提交召回计划。修改计划的，应当重新提交。',
    },
    {
      doc_id: 'sample-limits',
      doc_title: '示例车辆排放限值',
      section_title: '5.3.1',
      status: '现行',
      text:
        '表 2 排放限值\n<table><tr><th rowspan="2">阶段</th><th colspan="2">限值</th></tr>' +
        '<tr><th>NO<sub>x</sub>（mg/km）</th><th>粒子数量（个/km）</th></tr>' +
        '<tr><td>甲阶段</td><td>60</td><td>6.0×10<sup>12</sup></td></tr>' +
        '<tr><td>乙阶段</td><td>35</td><td>6.0×10<sup>11</sup></td></tr></table>',
    },
  ],
};

export const ENGLISH = {
  question: 'When must the low pressure warning light, and how long are test records kept?',
  answer: [
    'The sample rule sets these requirements:',
    '',
    '- **Warning:** The warning lamp must light within 30 minutes after a tyre loses a quarter of its pressure [1].',
    '- **Records:** The maker must keep each test record for at least 5 years [2].',
    '- Dealers have to send customers a reminder every spring.',
  ].join('\n'),
  sources: [
    {
      doc_title: 'Sample rule on tyre pressure',
      section_title: 'S4.2',
      page_start: 12,
      text: 'This section applies to light vehicles. The warning lamp must light within 20 minutes after a tyre loses a quarter of its pressure. It stays lit until the pressure is restored.',
    },
    {
      doc_title: 'Sample rule on tyre pressure',
      section_title: 'S7',
      text: 'The maker must keep each test record for at least 5 years. A record may be electronic.',
    },
  ],
};

/** It would run or load something if it became part of a page, as HTML or as Markdown. */
export const MARKUP =
  '<img src="/planted" onerror="console.log(`planted`)"><script>console.log(`planted`)</script>' +
  '</title></style><link rel="stylesheet" href="/planted"><iframe src="/planted"></iframe>' +
  '<a href="/planted">a</a> ![p](/planted) [l](javascript:planted)';

/** Markup in every place where a user or a document can put text. */
export const MARKED_UP = {
  question: `Q ${MARKUP}`,
  answer: `The fee is 7 yuan ${MARKUP} [1]\n\n${MARKUP}\n\n| a | b |\n|-|-|\n| ${MARKUP} | &lt;img src=x&gt; |`,
  sources: [
    {
      doc_title: `T ${MARKUP}`,
      section_title: MARKUP,
      status: MARKUP,
      text: `The fee is 9 yuan ${MARKUP}\n<table><tr><td onclick="console.log('planted')">&lt;img src=/planted&gt;</td></tr></table>`,
    },
  ],
};

/** With `kind: 'draft'` or `'passages'` in the sample, as that job. */
export function examined({ kind = 'answer', question = '问', answer, sources }: any, maxChars = 16_000) {
  const given = sources.map(({ doc_id, doc_title, text, ...fields }) => ({
    id: doc_id,
    title: doc_title,
    text,
    fields: Object.entries(fields),
  }));
  return examine({
    kind,
    question,
    reply: { answer, sources: given },
    maxChars,
    wantsDisplay: true,
    wantsWhole: true,
  });
}

/** As the view gets them: through JSON. */
export function resultOf(sample, maxChars?: number) {
  const { result, display } = examined(sample, maxChars);
  return JSON.parse(JSON.stringify({ result, display }));
}

export function recordOf(sample) {
  return JSON.parse(
    JSON.stringify({
      v: 2,
      id: 'record-one',
      time: '2026-03-04T05:06:07.089Z',
      request_id: '7f3a9c',
      asked_by: { user: 'li', role: 'engineer' },
      top_k: 5,
      sidecar_version: '1.2.3',
      kind: sample.kind,
      ...examined(sample).whole,
    }),
  );
}

export const at = (text: string, words: string): [number, number] => {
  assert.ok(text.includes(words), words);
  return [text.indexOf(words), text.indexOf(words) + words.length];
};

const LAMPS =
  '4.2 近光灯\n应符合下列要求：\n离地高度不得低于500 mm，越野车除外。\n光色应为白色。\n数量应为两只。';

/** A display that is written out, so that the view's tests do not move with the check's rules. */
export function withVerdicts(extra = {}) {
  const said = [
    { text: '光色应为白色。', verdict: 'linked', quote: '光色应为白色。' },
    { text: '安装高度不得低于500 mm。', verdict: 'reworded', quote: '离地高度不得低于500 mm，越野车除外。' },
    { text: '以下供参考。', verdict: 'not_checked' },
    { text: '本项目于3月送样。', verdict: 'not_found' },
    { text: '数量应为四只。', verdict: 'differs', quote: '数量应为两只。' },
    { text: 'The light is white.', verdict: 'not_checked', quote: '光色应为白色。' },
    { text: '灯光须是白色。', verdict: 'reworded', quote: '光色应为白色。' },
  ];
  const answer = said.map(({ text }) => text).join('\n\n');
  const context = [at(LAMPS, '4.2 近光灯'), at(LAMPS, '应符合下列要求：')];
  const statements: any[] = said.map(({ text, verdict, quote }) => ({
    place: at(answer, text),
    verdict,
    words: { text },
    links: quote ? [{ source: 1, place: at(LAMPS, quote), context }] : [],
  }));
  statements[1].words.added = [[0, 2]];
  statements[1].links[0].left_out = [at(LAMPS, '离地'), at(LAMPS, '越野车除外')];
  Object.assign(statements[4], { problem: 'figure', conflict: at(answer, '四只') });
  statements[4].words.conflict = [4, 6];
  return {
    result: { answer, sources: [{ text: LAMPS }], ...extra },
    display: {
      v: 2,
      marks: [],
      flags: [],
      statements,
      doubtful: [4, 3, 1, 6],
      counts: { linked: 1, reworded: 2, differs: 1, not_found: 1, not_checked: 2 },
      sources: [{ title: '示例灯具规范', clause: '4.2' }],
    } as any,
  };
}
