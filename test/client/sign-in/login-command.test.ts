import assert from 'node:assert/strict';
import { runLogin } from '../../../lib/client/sign-in/login-command.ts';

describe('runLogin', () => {
  const route = { url: new URL('http://10.0.0.5:8001/mcp/') };
  const windows = { platform: 'win32' as const, file: 'C:\\Users\\李 雷\\a.mjs', node: 'node' };

  it('quotes for a POSIX shell', () => {
    assert.equal(
      runLogin(route, { platform: 'darwin', file: "/Users/li's $PC/a.mjs", node: '/opt/node' }),
      "run this in a terminal:\n/opt/node '/Users/li'\\''s $PC/a.mjs' login http://10.0.0.5:8001/",
    );
  });

  it('suits both Windows shells when it can', () => {
    assert.equal(
      runLogin(route, windows),
      'run this in a terminal:\nnode "C:\\Users\\李 雷\\a.mjs" login http://10.0.0.5:8001/',
    );
  });

  it('names PowerShell when Node is not on the PATH', () => {
    assert.equal(
      runLogin(route, { ...windows, node: "C:\\Li's Tools\\node.exe" }),
      "run this in PowerShell:\n& 'C:\\Li''s Tools\\node.exe' 'C:\\Users\\李 雷\\a.mjs' 'login' 'http://10.0.0.5:8001/'",
    );
  });

  it("says what a terminal needs that the extension's Node and settings supplied", () => {
    const text = runLogin(
      { ...route, proxy: new URL('http://li:hunter2@proxy') },
      { ...windows, node: undefined },
    );
    assert.match(text, /with Node\.js .* installed and the same MCP_PROXY set:\nnode "/);
    assert.doesNotMatch(text, /hunter2/);
  });
});
