import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { checkSettings } from '../../../lib/doctor/backend/check-settings.ts';
import { parseSettings } from '../../../lib/index.ts';
import { useFolder } from '../../support/cli.ts';
import { useStacks } from '../../support/stack.ts';
import { rpc, send } from '../../support/wire.ts';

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
