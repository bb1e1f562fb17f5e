import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import { connectV1 } from '../support/clients.ts';
import { useStacks } from '../support/stack.ts';

// What tools/list gave in 1.1.0. A client keeps it across an upgrade, and an old bridge has it built in.
const released = JSON.parse(readFileSync(new URL('output-schemas-1.1.json', import.meta.url), 'utf8'));
const faultOf = (tool, result) =>
  new AjvJsonSchemaValidator().getValidator(released[tool])(result).errorMessage;

const RULE = '销售者应当在七日内免费更换，并保存记录不少于三年。';
const REPLIES = {
  no_sources: { answer: '可以更换。', sources: [] },
  empty_answer: { answer: '<thinking>先查', sources: [RULE] },
  incomplete_answer: { answer: '销售者应当', finish_reason: 'length', sources: [RULE] },
  source_not_in_force: { answer: '应更换[ID:0]。', sources: [{ metadata: { text: RULE, status: '失效' } }] },
  context_truncated: { answer: '销售者须在七日内免费予以更换[1]。', truncated: true, sources: [RULE] },
  unsupported_figure: { answer: '销售者应当在九日内免费更换[1]。', sources: [RULE] },
  dangling_citation: { answer: '应更换[6]。', sources: [RULE] },
  figures_not_checked: { answer: '七日。', sources: [{ doc_id: 3 }] },
  truncated: { answer: `${RULE.repeat(600)}销售者应当在九日内免费更换。`, sources: [RULE.repeat(600)] },
  statements_not_checked: { answer: '是。'.repeat(2100), sources: [RULE] },
};

describe('a client that kept the output schemas of 1.1.0', () => {
  const start = useStacks();

  it('accepts each kind of result from each tool', async () => {
    const { url, backend } = await start();
    backend.answer = ({ query }) => REPLIES[query];
    const client = await connectV1(url);
    const call = async (name, args) => {
      const { structuredContent } = await client.callTool({ name, arguments: { ...args, region: 'EU' } });
      assert.equal(faultOf(name, structuredContent), undefined);
      return structuredContent;
    };
    for (const code of Object.keys(REPLIES)) {
      const { warnings, notices, sources } = await call('search_regulations', { query: code });
      const codes = [...warnings, ...notices].map((each) => each.code);
      assert.ok(codes.includes(code) && codes.includes('ignored_argument'), `${code}: ${codes.join()}`);
      for (const { uri } of sources) {
        await call('read_source', { uri });
        await call('check_draft', {
          draft: '销售者应当在九日内更换[1]。销售者须在七日内免费予以更换。',
          uris: [uri],
        });
      }
    }
    await client.close();
  });

  it('is offered no new value in a closed list', async () => {
    const client = await connectV1((await start()).url);
    const { tools } = await client.listTools();
    await client.close();
    const enumsOf = ({ properties }) => [
      properties.status?.enum,
      properties.warnings?.items.properties.code.enum,
    ];
    for (const { name, outputSchema } of tools)
      assert.deepEqual(enumsOf(outputSchema), enumsOf(released[name]));
  });

  it('would refuse a notice that came as a warning', () => {
    const warnings = [{ code: 'empty_answer', message: '' }];
    const result = { status: 'answered', answer: '', sources: [], warnings, untrusted_content: true };
    assert.match(faultOf('search_regulations', result)!, /allowed values/);
  });
});
