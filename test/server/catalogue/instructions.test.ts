import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { checkSettings } from '../../../lib/doctor/backend/check-settings.ts';
import { parseSettings } from '../../../lib/index.ts';
import { instructionsFor } from '../../../lib/server/catalogue/instructions.ts';
import { useFolder } from '../../support/cli.ts';
import { useStacks } from '../../support/stack.ts';
import { rpc, send } from '../../support/wire.ts';

describe('the instructions', () => {
  const all = {
    BACKEND_SEARCH_PATH: '/search',
    BACKEND_DOCUMENTS_PATH: '/documents',
    RECORDS_DIR: '/records',
  };

  it("tell of what the settings turn on, and leave half of a client's limit to the operator", () => {
    assert.match(instructionsFor(all), /find_passages.*list_documents.*"reworded".*save_as/s);
    assert.doesNotMatch(instructionsFor({}), /save_as/);
    assert.ok(instructionsFor(all).length <= 1024);
  });

  it("end with the operator's notes", () => {
    const INSTRUCTIONS_FILE: any = { text: '# 范围\r\nGB only\r\n' };
    assert.equal(instructionsFor({ INSTRUCTIONS_FILE }), `${instructionsFor({})}\n\n# 范围\nGB only`);
  });
});

describe('instructions that Claude Code would cut', () => {
  const start = useStacks();
  const folder = useFolder();

  async function withNotesOf(length) {
    const INSTRUCTIONS_FILE = folder.file('notes.md');
    writeFileSync(INSTRUCTIONS_FILE, '法'.repeat(length));
    const { url, lines } = await start({ INSTRUCTIONS_FILE });
    const clientInfo = { name: 'test', version: '1' };
    const body = rpc('initialize', { protocolVersion: '2025-11-25', capabilities: {}, clientInfo });
    const settings = parseSettings({ JWT_SECRET: 's', INSTRUCTIONS_FILE });
    const about = (messages) => messages.filter((message) => message?.includes('INSTRUCTIONS_FILE'));
    return {
      sent: (await send(url, { body })).json.result.instructions.length,
      logged: about(lines.map(({ msg }) => msg)),
      found: about(checkSettings({ settings, origins: {}, notes: [] }).map(({ message }) => message)),
    };
  }

  it('draw one warning from serve and from doctor, which says how much to take out', async () => {
    const { logged, found } = await withNotesOf(2000);
    assert.deepEqual([logged.length, found], [1, logged]);
    const excess = Number(/Shorten the file by (\d+) characters/.exec(logged[0])![1]);
    assert.deepEqual(await withNotesOf(2000 - excess), { sent: 2048, logged: [], found: [] });
  });
});
