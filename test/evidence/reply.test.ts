import assert from 'node:assert/strict';
import { hasNoAnswer, withoutReasoning } from '../../lib/evidence/reply.ts';

const ANSWER = '记录应保存十年[1]。';

describe('withoutReasoning', () => {
  const forms = {
    'a block before the answer': `<think>\n是八年吗？\n</think>\n\n${ANSWER}`,
    'a block after the answer': `${ANSWER}\n<thinking>Was it eight?</thinking>`,
    'several blocks': `<think>甲</think>${ANSWER}<think>乙</think>`,
    'a block inside another': `<think>甲<think>乙</think>丙</think>${ANSWER}`,
    'a block that ends in code': `<think>查 \`years\`</think>${ANSWER}`,
    'a closing tag alone': `是八年吗？\n</thinking>\n${ANSWER}`,
    'a closing tag written twice': `<think>甲</think>\n</think>${ANSWER}`,
    'capitals, spaces and attributes': `<Think budget="9">八年？</ THINK >${ANSWER}`,
    'escaped tags': `&lt;think&gt;八年？&lt;/think&gt;${ANSWER}`,
    'square brackets': `[THINK]八年？[/THINK]${ANSWER}`,
    triangles: `◁think▷八年？◁/think▷${ANSWER}`,
    "a vendor's prefix": `<seed:think>八年？</seed:think>${ANSWER}`,
  };
  for (const [form, written] of Object.entries(forms))
    it(`leaves out ${form}`, () => assert.equal(withoutReasoning(written), ANSWER));

  it('keeps the sentences on both sides of a block', () => {
    assert.equal(withoutReasoning(`${ANSWER}<think>乙。</think>${ANSWER}`), ANSWER + ANSWER);
  });

  it('leaves any other answer as it is', () => {
    for (const answer of [
      ` ${ANSWER}\n`,
      'Logs must not hold the `<think>` or `</think>` tags.',
      '日志中的<thought>字段应保存十年。其余字段保存五年。',
      'Wrap it in <reasoning> and </reasoning> tags. Keep it for ten years.',
      'The closing tag </think> is kept. So is this.',
      `${ANSWER}<think> 是标签的名称。`,
      '应记录日志。</think> 是结束标签。',
      '推理内容以</think>\n结束。',
      '格式如下。\n<reasoning>字段记录原因，以</reasoning>结束。',
      '格式如下。\n```xml\n<reasoning>原因</reasoning>\n```',
      'See <thinktank> and [reasoning](https://example.org).',
    ])
      assert.equal(withoutReasoning(answer), answer);
  });
});

describe('hasNoAnswer', () => {
  it('holds for a blank answer and for reasoning alone, and not for a short answer', () => {
    assert.deepEqual(
      ['', '\u3000\n\u200b', '<think>八年？', '八年？</think>\n', '否', '<think></think>0'].map((answer) =>
        hasNoAnswer({ answer, sources: [] }),
      ),
      [true, true, true, true, false, false],
    );
  });
});
