import assert from 'node:assert/strict';
import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { bridgeEntry, browserEntry, directEntry } from '../../../lib/contract/client-entry.ts';
import { mergeEntry } from '../../../lib/client/init/merge.ts';

const url = new URL('http://regs.example/mcp/');
const bridge = { node: '/opt/node', file: '/opt/bridge.mjs', env: {} };
const config = (server: object, section = 'mcpServers') =>
  JSON.stringify({ [section]: { 'ai-regulations': server } }, null, 2);
const serverIn = (text: string) => JSON.parse(text).mcpServers['ai-regulations'];

describe('updating an earlier entry of ours', () => {
  it("moves the paths and the URL, and keeps the user's keys, variables and Node flags", () => {
    const earlier = {
      command: 'C:\\old\\node.exe',
      args: ['--use-system-ca', 'C:\\old\\bridge.mjs', 'connect', 'http://old.example/mcp/'],
      env: { MCP_CA_FILE: 'C:\\ca.pem' },
      disabled: true,
    };
    assert.deepEqual(serverIn(mergeEntry(config(earlier), bridgeEntry('claude-desktop', url, bridge)).text), {
      ...earlier,
      command: '/opt/node',
      args: ['--use-system-ca', '/opt/bridge.mjs', 'connect', url.href],
    });
  });

  it("does not take npx's flags for Node's", () => {
    const earlier = config({ command: 'npx', args: ['-y', 'ai-regulations-mcp', 'connect', url.href] });
    const { text } = mergeEntry(earlier, bridgeEntry('cursor', url, bridge));
    assert.deepEqual(serverIn(text).args, ['/opt/bridge.mjs', 'connect', url.href]);
  });

  it('keeps a token that the user pasted, under any spelling of the header, and declares no unused input', () => {
    const earlier = config(
      { type: 'http', url: url.href, headers: { authorization: 'Bearer own' } },
      'servers',
    );
    assert.deepEqual(mergeEntry(earlier, directEntry('vscode', url)), {
      text: earlier,
      removed: [],
      kept: ['authorization'],
    });
  });

  it('leaves nothing of the other way of connecting', () => {
    const [bridged, direct] = [bridgeEntry('cursor', url, bridge), directEntry('cursor', url)];
    const toDirect = mergeEntry(config({ ...bridged.server, timeout: 90 }), direct);
    assert.deepEqual(serverIn(toDirect.text), { ...direct.server, timeout: 90 });
    assert.deepEqual(toDirect.removed, ['command', 'args', 'type']);
    assert.deepEqual(serverIn(mergeEntry(toDirect.text, bridged).text), { ...bridged.server, timeout: 90 });
  });

  it('stays valid, and keeps the neighbours and their comments, wherever comments and commas stand', () => {
    const entries = [
      bridgeEntry('vscode', url, bridge),
      directEntry('vscode', url),
      browserEntry('vscode', url),
    ];
    const gaps = fc.infiniteStream(fc.constantFrom('', ' ', '\n  ', '\r\n\t', '/* c, } */', ' // c "a",\n'));
    fc.assert(
      fc.property(
        fc.constantFrom(...entries),
        fc.constantFrom(...entries),
        gaps,
        fc.boolean(),
        (from, to, gap, commas) => {
          const servers = { a: { b: 1 }, 'ai-regulations': { env: null, ...from.server }, z: [1] };
          const json = JSON.stringify({ servers, inputs: null }).replace(
            /"(?:[^"]*)"|\w+|./g,
            (token) =>
              (token === '}' && commas ? ',' : '') +
              gap.next().value +
              token +
              (token === '1' ? '/* theirs */' : ''),
          );
          const { text } = mergeEntry(json, to);
          const errors = [];
          const { 'ai-regulations': ours, ...others } = parse(text, errors, {
            allowTrailingComma: true,
          }).servers;
          assert.deepEqual([errors, ours, others], [[], to.server, { a: { b: 1 }, z: [1] }]);
          assert.equal(text.match(/theirs/g).length, 2);
        },
      ),
      { seed: 7258, numRuns: 200 },
    );
  });

  it("adds VS Code's inputs beside the user's own, once", () => {
    const entry = bridgeEntry('vscode', url, bridge);
    const { text } = mergeEntry('{ "inputs": [{ "id": "github" } /* mine */] }', entry);
    assert.deepEqual(
      parse(text).inputs.map(({ id }: { id: string }) => id),
      ['ai-regulations-username', 'ai-regulations-password', 'github'],
    );
    assert.equal(mergeEntry(text, entry).text, text);
  });
});
