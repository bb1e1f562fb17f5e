import assert from 'node:assert/strict';
import { PassThrough } from 'node:stream';
import { text as readAll } from 'node:stream/consumers';
import { completeAccount } from '../../../lib/client/sign-in/prompt.ts';

async function type(keys, { isTTY = true, known = {} } = {}) {
  const [input, screen] = [Object.assign(new PassThrough(), { isTTY }), new PassThrough()];
  const account = completeAccount(known, input, screen);
  input.end(keys);
  return { account: await account, shown: await readAll(screen.end()) };
}

describe('completeAccount', () => {
  it('echoes the username but not the password, even when both are pasted at once', async () => {
    const { account, shown } = await type('李雷\rhunter3\x7f2 \r');
    assert.deepEqual(account, { username: '李雷', password: 'hunter2 ' });
    assert.match(shown, /Username: .*李雷.*Password/s);
    assert.doesNotMatch(shown, /hunter/);
  });

  it('asks only for what is missing', async () => {
    const { account, shown } = await type('hunter2\r', { known: { username: 'li' } });
    assert.deepEqual(account, { username: 'li', password: 'hunter2' });
    assert.doesNotMatch(shown, /Username|hunter/);
  });

  it('stops at Ctrl-C', () => assert.rejects(type('li\rhun\x03ter2\r'), /Cancelled/));

  it('reads piped lines as Windows writes them', async () => {
    const text = '\ufeffli\r\n密码\r\n';
    for (const bytes of [
      Buffer.from(text),
      Buffer.from(text, 'utf16le'),
      Buffer.from('6c690ac3dcc2eb', 'hex'),
    ]) {
      assert.deepEqual((await type(bytes, { isTTY: false })).account, { username: 'li', password: '密码' });
    }
  });

  it('sends no empty password', () => assert.rejects(type('li\n', { isTTY: false }), /No password/));
});
