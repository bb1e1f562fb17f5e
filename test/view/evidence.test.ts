import assert from 'node:assert/strict';
import { pendingResult } from '../../lib/contract/result.ts';
import { warningSchema } from '../../lib/contract/warning.ts';
import { drawn, rowsOf } from './drawn.ts';
import { CHINESE, ENGLISH, MARKED_UP, resultOf } from './samples.ts';

const three = ['甲类应当备案。', '乙类应当登记。', '丙类应当年检。'].map((text) => ({ text }));
const opened = (view) =>
  view.all('.ev-source').flatMap(({ attributes }) => ('data-open' in attributes ? attributes.id : []));

describe('the evidence view', () => {
  it("sets a conflict above the source's words", () => {
    const conflict = drawn(resultOf(CHINESE)).one('.ev-comparison');
    assert.match(conflict.one('h4').text, /A figure does not match/);
    assert.deepEqual(conflict.texts('.ev-conflict'), ['五年', '十年']);
    assert.match(conflict.texts('blockquote')[0], /^[^*]+不得少于五年/);
    assert.equal(conflict.texts('blockquote')[1], '生产者应当保存车辆的检验记录，保存期不得少于十年。');
    assert.match(conflict.one('.ev-from').text, /示例车辆召回办法 第九条 · p\. 3/);
  });

  it('quotes a statement without its bullet, and cites a source once for all of its sentences', () => {
    const [{ text }] = ENGLISH.sources;
    const answer = `- “${text.replace('20', '30')}” [1]`;
    const conflict = drawn(resultOf({ answer, sources: [{ text }] })).one('.ev-comparison');
    const [statement, ...quotes] = conflict.texts('blockquote');
    assert.match(statement, /^“This section/);
    assert.ok(quotes.length > 1);
    assert.equal(conflict.all('.ev-from').length, 1);
  });

  it('says of a statement with a mark that it was not checked, so that it does not look linked', () => {
    const view = drawn(
      resultOf({ answer: 'As follows:\n\nEvery class must be put on file [1].', sources: three }),
    );
    assert.match(view.one('.ev-tally').text, /\d not checked/);
    assert.deepEqual(
      view
        .one('.ev-answer')
        .all('.ev-tail')
        .map((tail) => tail.one('*').attributes['aria-label']),
      ['Not checked'],
    );
  });

  it('warns of no figure that already stands above its provision, and says what the checks cannot see', () => {
    const view = drawn(resultOf(ENGLISH));
    assert.equal(view.one('.ev-cautions'), undefined);
    assert.match(view.one('.ev-scope').text, /Meaning and completeness were not/);
  });

  for (const [name, result] of Object.entries({
    'a result': { sources: three },
    'a record': { kind: 'passages', answer: '', sources: three },
  })) {
    it(`opens every passage of ${name} that has no answer, and misses none`, () => {
      const view = drawn({ result });
      assert.deepEqual(opened(view), ['source-1', 'source-2', 'source-3']);
      assert.deepEqual(view.texts('h3'), ['3 passages']);
      assert.doesNotMatch(view.text, /answer|statement/i);
    });
  }

  it('speaks of no answer when a search for passages finds none', () => {
    const view = drawn({ result: { sources: [], warnings: [{ code: 'no_sources' }] } });
    assert.equal(view.text, 'The search found no passages. Try other words.');
  });

  for (const [mark, sources] of Object.entries({
    '[2, 3]': [2, 3],
    '[1-3]': [1, 2, 3],
    '[来源2]': [2],
    '[^2]': [2],
    '【2】': [2],
    '\\[2\\]': [2],
    '**[2]**': [2],
  })) {
    it(`leads from ${mark} to each of its sources`, () => {
      const view = drawn(resultOf({ answer: `参见${mark}`, sources: three }));
      assert.deepEqual(
        view.all('.ev-cite').map(({ attributes }) => attributes['aria-label']),
        sources.map((n) => `Source ${n}`),
      );
      assert.equal(view.one('.ev-answer').text, `参见${sources.map((n) => `[${n}]`).join('')}`);
    });
  }

  it('leaves a mark that leads nowhere as it is written, and warns of it', () => {
    const view = drawn(resultOf({ answer: '参见[9]', sources: three }));
    assert.deepEqual([view.texts('.ev-flag'), view.texts('.ev-cite')], [['[9]'], []]);
    assert.equal(view.one('.ev-cautions').text, '[9] cites a source that does not exist.');
  });

  it('highlights a flagged figure however it is spelled, and not within another', () => {
    const view = drawn(
      resultOf({ answer: '罚款15，000元。另收**5，000**元。', sources: [{ text: '罚款15000元。' }] }),
    );
    assert.equal(view.one('.ev-answer').texts('mark').join(''), '5，000元');
  });

  it("builds a passage's table and superscripts again", () => {
    const passage = drawn(resultOf(CHINESE)).all('.ev-passage')[2];
    assert.deepEqual(rowsOf(passage).at(-1), ['乙阶段', '35', '6.0×10¹¹']);
    assert.deepEqual(
      passage
        .all('th')
        .slice(0, 2)
        .map(({ attributes }) => [attributes.rowspan, attributes.colspan]),
      [
        ['2', '1'],
        ['1', '2'],
      ],
    );
    assert.deepEqual([passage.texts('sub'), passage.texts('sup')], [['x'], ['¹²', '¹¹']]);
  });

  it("gives a passage's header rows a head, unless a cell spans out of them", () => {
    assert.equal(drawn(resultOf(CHINESE)).all('.ev-passage')[2].one('thead').all('tr').length, 2);
    const text = '<table><tr><th rowspan="2">甲</th><th>乙</th></tr><tr><td>1</td></tr></table>';
    const view = drawn(resultOf({ answer: '见表', sources: [{ text }] }));
    assert.deepEqual(rowsOf(view.one('tbody')), [['甲', '乙'], ['1']]);
  });

  it('keeps a power that has no raised form in a copy of a passage', () => {
    const view = drawn(resultOf({ answer: '见表', sources: [{ text: '共2<sup>n</sup>个' }] }));
    assert.equal(view.one('.ev-passage').text, '共2^n个');
  });

  it('highlights a wrong power', () => {
    const sources = [{ text: '粒子数量不得超过6.0×10<sup>11</sup>个/km。' }];
    const view = drawn(resultOf({ answer: '粒子数量不得超过6.0×10<sup>12</sup>个/km[1]。', sources }));
    assert.match(view.one('.ev-answer').texts('mark').join(''), /^6\.0×10¹²/);
  });

  it("keeps a passage's empty cells in their columns", () => {
    const text = '<table><tr><td></td><td></td><td>3</td></tr><tr><td>1</td><td></td><td></td></tr></table>';
    assert.deepEqual(rowsOf(drawn(resultOf({ answer: '见表', sources: [{ text }] }))), [
      ['', '', '3'],
      ['1', '', ''],
    ]);
  });

  it('shows of a source only what a citation needs', () => {
    const view = drawn({ ...resultOf(CHINESE), language: 'zh-CN' });
    assert.equal(view.one('.ev-head').text, '[1] 示例车辆召回办法 第九条 · 第 3 页');
    assert.doesNotMatch(view.text, /chunk|sample-recall/);
  });

  it('explains an empty answer, and a source with no text', () => {
    const view = drawn(resultOf({ answer: '', sources: [{ text: '' }] }));
    assert.match(
      view.text,
      /wrote no answer.*The answer is empty.*Untitled document.*no text for this source/,
    );
  });

  it('draws no element or attribute that a text asks for', () => {
    const view = drawn(resultOf(MARKED_UP));
    assert.deepEqual(
      view
        .all('*')
        .filter(
          ({ tag, attributes }) =>
            /^(img|script|link|iframe|a|style)$/.test(tag) ||
            Object.keys(attributes).some((name) => /^(on|src|href|style)/.test(name)),
        ),
      [],
    );
    assert.match(view.one('.ev-answer').text, /<img src="\/planted"/);
  });

  it('draws a draft with its sources, which its result lacks', () => {
    const { display } = resultOf({ ...ENGLISH, kind: 'draft' });
    const view = drawn({ result: { answer: ENGLISH.answer }, display, draft: true });
    assert.match(view.one('.ev-comparison').text, /Draft.*30 minutes.*Source.*20 minutes/);
  });

  for (const [name, display] of Object.entries({
    'no display': undefined,
    'a display of a later format': { v: 3 },
  })) {
    it(`still draws conflicts, marks and sources with ${name}`, () => {
      const view = drawn({ result: resultOf(ENGLISH).result, display });
      assert.match(view.one('.ev-comparison').text, /30 minutes.*20 minutes/);
      assert.deepEqual(view.texts('.ev-cite'), ['[1]', '[2]']);
      assert.match(view.one('.ev-quoted').text, /^The warning lamp/);
    });
  }

  it('says that a pending answer is on its way', () => {
    assert.match(drawn({ result: pendingResult('queued') }).text, /still being written/);
  });

  const codes = [
    ...warningSchema.shape.code.options,
    'empty_answer',
    'incomplete_answer',
    'source_not_in_force',
    'ignored_argument',
    'not_recorded',
    'statements_not_checked',
    'other_language',
    'context_truncated',
    'document_not_returned',
    'list_incomplete',
    'old_source',
  ];
  it('words every warning and notice by its code, in both languages', () => {
    const result = {
      answer: '…',
      answer_uri: 'cut',
      warnings: codes.map((code) => ({ code, figure: '5', message: 'for a model' })),
    };
    const [english, chinese] = ['en', 'zh-CN'].map((language) =>
      drawn({ result, language }).one('.ev-cautions'),
    );
    assert.deepEqual([english.all('li').length, chinese.all('li').length], [codes.length, codes.length]);
    assert.doesNotMatch(english.text, /for a model|undefined|\p{Script=Han}/u);
    assert.doesNotMatch(chinese.text, /[a-z]/i);
  });

  it("takes a notice's facts from its fields", () => {
    const notices = [
      { code: 'old_source', source: 2, date: '2026-01-05T08:00:00.000Z' },
      { code: 'document_not_returned', document: 'GB 7258' },
    ];
    for (const language of ['en', 'zh-CN']) {
      assert.match(drawn({ result: { notices }, language }).text, /\[2\].*2026-01-05[^T].*GB 7258/);
    }
  });

  it('passes on the message of a code that it does not know', () => {
    const notices = [{ code: 'constructor', message: 'Something new.' }];
    assert.equal(
      drawn({ result: { answer: 'a', warnings: [], notices }, language: 'zh-CN' }).one('li').text,
      '服务提示：Something new.',
    );
  });
});
