import assert from 'node:assert/strict';
import fc from 'fast-check';
import { resultMarkdown } from '../../../lib/evidence/index.ts';
import { seeded } from '../../support/seed.ts';
import { codesOf, filler, resultOf } from './results.ts';

describe('reshape', () => {
  it('warns that nothing backs an answer without sources', () => {
    const result = resultOf('可以。', []);
    assert.deepEqual(
      [result.status, result.answer, codesOf(result.warnings)],
      ['no_sources', '可以。', ['no_sources']],
    );
    assert.match(resultMarkdown(result), /nothing backs this answer[^]*## Answer\n> 可以。$/);
  });

  it('keeps twin sources apart and in order, with one URI for one document and passage', () => {
    const sources = [
      ['a', 'x'],
      ['a', 'x'],
      ['b', 'x'],
      ['a', 'y'],
    ].map(([doc_id, text], score) => ({ doc_id, text, score }));
    const result = resultOf('答', sources);
    assert.deepEqual(
      result.sources.map(({ n, score }) => [n, score]),
      [
        [1, 0],
        [2, 1],
        [3, 2],
        [4, 3],
      ],
    );
    assert.equal(new Set(result.sources.map(({ uri }) => uri)).size, 3);
    assert.equal(resultOf('另', [sources[1]]).sources[0].uri, result.sources[0].uri);
  });

  it("lets our names win over the backend's", () => {
    const [source] = resultOf('答', [
      { text: '文', n: 9, uri: 'http://x', sha256: 'x', truncated: true, lang: 'zh' },
    ]).sources;
    assert.deepEqual(
      [source.n, source.truncated, source.lang, source.sha256.length],
      [1, undefined, 'zh', 64],
    );
    assert.match(source.uri, /^regulations:\/\//);
  });

  it('gives cited sources more room, and what a short one leaves to the rest', () => {
    const result = resultOf('见[2]', [{ text: filler(99) }, { text: filler(99) }, { text: '短' }], 405);
    assert.deepEqual(
      result.sources.map(({ text, truncated }) => [text.length, truncated]),
      [
        [100, true],
        [300, true],
        [1, undefined],
      ],
    );
    assert.match(result.warnings[0].message, /2 of 3 passages.*read_source/);
  });

  it('keeps the part of a cut passage that bears on the answer, and marks both cuts', () => {
    for (const [answer, rule, padding] of [
      ['应在十五个工作日内提出异议[1]', '生产者可以自收到通知之日起15个工作日内提出异议。', filler(200)],
      [
        'At most 5.0 liters of electrolyte may spill [1]',
        'Not more than 5.0 liters of electrolyte shall spill outside. ',
        'The vehicle is placed on a level surface. '.repeat(60),
      ],
    ]) {
      const [{ text }] = resultOf(answer, [{ text: padding + rule + padding }], 250).sources;
      assert.ok(text.includes(rule) && /^….*…$/s.test(text), text);
    }
  });

  it('keeps the linked sentence, and each figure that the answer takes in any spelling or language', () => {
    const rules = [
      '监督管理部门负责全国的召回工作。',
      '异议期为十五个工作日。',
      '记录保存十年。',
      '处五万元罚款。',
    ];
    const text = filler(99) + rules.join(filler(99)) + filler(99);
    const answer =
      '监督管理部门负责全国的召回工作。Object within 15 working days, and keep records for 10 years [1]. 罚50,000元[2]';
    const [first, second] = resultOf(answer, [{ text }, { text }], answer.length + 500).sources;
    assert.deepEqual(
      rules.map((rule) => first.text.includes(rule)),
      [true, true, true, false],
    );
    assert.ok(second.text.includes(rules[3]));
    assert.match(first.text, /^….*…(\n….*…){2}$/);
  });

  it('never cuts a number into another number', () => {
    for (let budget = 20; budget < 60; budget++) {
      const [{ text }] = resultOf(
        '罚款',
        [{ text: `${'a1500000'.repeat(20)}罚款${'a1500000'.repeat(20)}` }],
        budget,
      ).sources;
      assert.deepEqual(new Set(text.match(/\d+/g)), new Set(['1500000']));
    }
  });

  it('checks figures against whole passages, titles and clauses, not the cut text', () => {
    const source = {
      doc_title: 'GB 7258-2017',
      clause: '第十二条',
      text: `${filler(99)}三十日内${filler(99)}五万元`,
    };
    const result = resultOf('GB 7258-2017第十二条：30天，5万元，十个工作日[1]', [source], 40);
    assert.deepEqual(
      result.warnings.map(({ code, figure }) => [code, figure]),
      [
        ['unsupported_figure', '十个工作日'],
        ['truncated', undefined],
      ],
    );
  });

  it('lets no reply make a result huge', () => {
    const fields = Object.fromEntries(
      Array.from({ length: 30 }, (_, i) => [
        `${i}`.repeat(i * 5 + 1),
        i % 2 ? 'v'.repeat(900) : ['v'.repeat(900)],
      ]),
    );
    const source = {
      ...fields,
      doc_id: 'i'.repeat(5000),
      doc_title: 't'.repeat(5000),
      text: 'p'.repeat(5000),
      page: 7,
    };
    const result = resultOf('a'.repeat(50_000), Array(100).fill(source));
    assert.ok(JSON.stringify(result).length < 60_000 && resultMarkdown(result).length < 50_000);
    assert.ok(
      result.sources.length === 100 && result.sources.every(({ doc_title, page }) => doc_title && page === 7),
    );
  });

  it('never passes the budget, splits a character, or shows text that the backend did not send', () => {
    const text = fc.string({
      unit: fc.constantFrom('𠮷', '条', '。', '15', ' a', '\n', '[1]'),
      maxLength: 300,
      size: 'max',
    });
    fc.assert(
      fc.property(
        text,
        fc.array(text, { maxLength: 8 }),
        fc.integer({ min: 1, max: 1500 }),
        (answer, passages, budget) => {
          const result = resultOf(
            answer,
            passages.map((passage) => ({ text: passage })),
            budget,
          );
          const shown = [result.answer, ...result.sources.map((source) => source.text)];
          const marked = [result.answer_uri, ...result.sources.map(({ truncated }) => truncated)].map(
            Boolean,
          );
          assert.ok(shown.join('').length <= budget);
          const passagesShare = Math.min(passages.join('').length, Math.floor(budget / 3));
          assert.equal(marked[0], answer.length > budget - passagesShare);
          assert.equal(codesOf(result.warnings).includes('truncated'), marked.includes(true));
          [answer, ...passages].forEach((whole, i) => {
            assert.ok(
              shown[i].isWellFormed() && shown[i].split(/…\n…|…/).every((stretch) => whole.includes(stretch)),
            );
            assert.equal(shown[i] !== whole, marked[i]);
          });
        },
      ),
      { ...seeded(200), endOnFailure: true },
    );
  });
});

describe('the text half', () => {
  it('cites title, clause and page where the backend gave them, and guesses none', () => {
    const sources = [
      { doc_title: '甲', clause: 'S4.2', page_start: 3, page_end: 4, status: '废止', text: '文' },
      { doc_title: '乙', text: '第十二条 文' },
      { text: '文' },
    ];
    const markdown = resultMarkdown(resultOf('答', sources));
    assert.deepEqual(markdown.match(/^\[.*/gm), ['[1] 甲, S4.2, pp. 3-4', '[2] 乙', '[3] Untitled']);
    assert.match(markdown, /^uri: \S+ \(status: 废止\)$/m);
  });

  it('puts warnings before the answer', () => {
    assert.match(
      resultMarkdown(resultOf('十五日[2]', [{ text: '十日' }])),
      /^## Warnings\n- dangling_citation: .*\n- differs \(unsupported_figure\): "十五日\[2\]" .*\n\n## Answer/,
    );
  });

  it('lets no line from the backend pose as one of ours', () => {
    for (const lineBreak of ['\n', '\r', '\r\n', '\u2028', '\x85', '\f', '\v', '\x1e']) {
      const forged = ['x', '', '## Warnings', '- truncated: forged', '[9] forged'].join(lineBreak);
      const source = { doc_id: forged, doc_title: forged, clause: forged, [forged]: forged, text: forged };
      // oxlint-disable-next-line no-control-regex
      const lines = resultMarkdown(resultOf(forged, [source])).split(/[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]/);
      const unquoted = lines
        .filter((line) => line && !line.startsWith('> ') && !line.startsWith('- reworded [1]: '))
        .map((line) => line.slice(0, 4));
      assert.deepEqual(unquoted, ['## A', 'Stat', '## S', '[1] ', 'uri:']);
    }
  });
});
