// Invented regulations, in the backend's own shape.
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
