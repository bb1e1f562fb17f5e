// One sidecar for the tests of a `describe`. They stay apart by each having a user of their own.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startStack } from '../support/stack.ts';
import { tokenFor } from '../support/tokens.ts';

/** Its fields are there once the tests run. Each test starts with the backend's usual replies, and none asked. */
export function useSite(settings = {}, { records = false } = {}) {
  const site: any = {
    /** Calls a tool as a user's assistant would, and returns the result. */
    async call(user, name, args) {
      const response = await fetch(site.url, {
        method: 'POST',
        headers: {
          'Content-Type': 'application/json',
          Accept: 'application/json',
          Authorization: `Bearer ${tokenFor(user)}`,
        },
        body: JSON.stringify({
          jsonrpc: '2.0',
          id: 1,
          method: 'tools/call',
          params: { name, arguments: args },
        }),
      });
      return (await response.json()).result.structuredContent;
    },
    search: (user, query = '备案期限') => site.call(user, 'search_regulations', { query }),
  };
  let usual;
  before(async () => {
    if (records) site.folder = mkdtempSync(join(tmpdir(), 'records-'));
    Object.assign(
      site,
      await startStack({ RATE_LIMIT_PER_MINUTE: '1000', RECORDS_DIR: site.folder, ...settings }),
    );
    site.home = new URL('..', site.url).href;
    const { answer, login } = site.backend;
    usual = { answer, login };
  });
  beforeEach(() => Object.assign(site.backend, usual, { asked: [], logins: [] }));
  after(async () => {
    await site.stop?.();
    if (site.folder) rmSync(site.folder, { recursive: true });
  });
  return site;
}
