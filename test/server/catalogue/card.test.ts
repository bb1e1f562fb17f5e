import assert from 'node:assert/strict';
import { DISPLAY_META_KEY } from '../../../lib/contract/display.ts';
import { CLIENTS } from '../../support/clients.ts';
import { useStacks } from '../../support/stack.ts';

const CARD = 'ui://ai-regulations/evidence.html';
const SEARCH = { name: 'search_regulations', arguments: { query: '期限' } };

describe('the evidence card', () => {
  const start = useStacks();

  for (const [name, connect] of Object.entries(CLIENTS)) {
    it(`is offered to ${name} only while it is on, and changes neither half`, async () => {
      const [on, off] = [
        await connect((await start({ EVIDENCE_CARD: 'true' })).url),
        await connect((await start()).url),
      ];
      try {
        assert.deepEqual(Object.keys(on.getServerCapabilities().extensions), ['io.modelcontextprotocol/ui']);
        assert.equal((await on.listTools()).tools[0]._meta.ui.resourceUri, CARD);
        const [{ mimeType, text }] = (await on.readResource({ uri: CARD })).contents;
        assert.equal(mimeType, 'text/html;profile=mcp-app');
        assert.match(text, /^<!doctype html>/i);

        assert.equal(off.getServerCapabilities().extensions, undefined);
        assert.equal((await off.listTools()).tools[0]._meta, undefined);
        await assert.rejects(off.readResource({ uri: CARD }), { data: { uri: CARD } });

        const [drawn, plain] = [await on.callTool(SEARCH), await off.callTool(SEARCH)];
        assert.deepEqual([drawn.content, drawn.structuredContent], [plain.content, plain.structuredContent]);
        assert.deepEqual([drawn._meta[DISPLAY_META_KEY].v, plain._meta?.[DISPLAY_META_KEY]], [2, undefined]);
        const asked = await off.callTool({ ...SEARCH, _meta: { [DISPLAY_META_KEY]: true } });
        assert.deepEqual(asked._meta[DISPLAY_META_KEY], drawn._meta[DISPLAY_META_KEY]);
      } finally {
        await Promise.all([on.close(), off.close()]);
      }
    });
  }
});
