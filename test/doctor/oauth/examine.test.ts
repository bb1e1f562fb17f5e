import assert from 'node:assert/strict';
import { readRoute } from '../../../lib/client/link/route.ts';
import { verdicts } from '../../../lib/doctor/finding.ts';
import { thenBrowserSignIn } from '../../../lib/doctor/oauth/after-backend.ts';
import { examineBrowserSignIn } from '../../../lib/doctor/oauth/examine.ts';
import { PASSWORD } from '../../support/backend.ts';
import { startFront } from '../../support/oauth.ts';
import { useStacks } from '../../support/stack.ts';
import { tokenFor } from '../../support/tokens.ts';

describe("doctor's walk through browser sign-in", () => {
  const start = useStacks();
  const env = { MCP_USERNAME: 'li', MCP_PASSWORD: PASSWORD };
  const underPrefix = (path) => (path.startsWith('/regs/') ? path.slice('/regs'.length) : undefined);
  let front, settings, stack;
  beforeEach(async () => {
    front = await startFront((path) => (path.startsWith('/.well-known/') ? path : underPrefix(path)));
    settings = { OAUTH_ENABLED: 'true', PUBLIC_URL: `${front.origin}/regs` };
    stack = await start(settings);
    front.target = stack.url;
  });
  afterEach(() => front.stop());

  async function report(checks) {
    const lines: string[] = [];
    for await (const { status, check, message, fix = '' } of checks)
      lines.push(`${status} ${check}: ${message} ${fix}`);
    return lines.join('\n');
  }
  function asOperator(signIn = 'pass') {
    async function* backendChecks() {
      yield verdicts('sign-in')[signIn]('Tried.');
    }
    return report(thenBrowserSignIn(backendChecks(), settings, env));
  }
  const asUser = (url) => report(examineBrowserSignIn(readRoute(new URL(url), {}), {}));

  it('takes every step through a proxy with a path prefix, and prints no secret', async () => {
    const text = await asOperator();
    assert.match(text, /^pass sign-in.*\npass discovery.*\npass browser: Registered, signed in as li.*$/);
    assert.doesNotMatch(text, new RegExp(`${PASSWORD}|eyJ`));
    assert.equal(stack.backend.logins.length, 1);
  });

  it('does not try a password that the backend has just refused', async () => {
    assert.match(await asOperator('fail'), /pass discovery.*\nskip browser: .*open the form/);
    assert.deepEqual(stack.backend.logins, []);
  });

  it('names the two addresses outside the prefix that the proxy must pass', async () => {
    front.route = underPrefix;
    assert.match(
      await asOperator(),
      /fail discovery: .*HTTP 404.*must pass both \S+oauth-protected-resource\/regs\/mcp\/ and \S+oauth-authorization-server\/regs to it/,
    );
  });

  it("repeats the form's own reason for refusing a right password", async () => {
    stack.backend.login = () => ({ token: tokenFor('li', { groups: 'g'.repeat(9000) }) });
    assert.match(await asOperator(), /fail browser: The form refused .*characters.*fewer claims/);
  });

  it("names the proxy's header limit when a long token does not get through", async () => {
    const { route } = front;
    stack.backend.login = () => {
      front.route = (path) => (path.endsWith('/mcp/') ? undefined : route(path));
      return { token: tokenFor('li', { groups: 'g'.repeat(5000) }) };
    };
    assert.match(await asOperator(), /fail browser: With the new token.*large_client_header_buffers/);
  });

  it('finds a replica with another secret', async () => {
    const other = await start({ ...settings, OAUTH_SECRET: 'another secret' });
    const { route } = front;
    front.route = (path) => (path.endsWith('/token') ? new URL(route(path), other.url).href : route(path));
    assert.match(
      await asOperator(),
      /fail browser: The token endpoint .*secret was.*Give every replica the same/,
    );
  });

  it('fails while the sidecar runs with its old settings, and only warns before it has started', async () => {
    front.target = (await start()).url;
    assert.match(await asOperator(), /fail discovery: .*offers no browser sign-in.*Restart serve/);
    front.target = undefined;
    assert.match(await asOperator(), /warn discovery: .*HTTP 502.*Start serve/);
    await front.stop();
    assert.match(await asOperator(), /warn discovery: .*refused.*Start serve/);
  });

  it('warns a user whose address is not PUBLIC_URL, and says nothing where sign-in is off', async () => {
    assert.match(await asUser(stack.url), /^warn discovery: .*Use the address that is in PUBLIC_URL.*$/);
    assert.equal(await asUser((await start()).url), '');
    settings = {};
    assert.match(await asOperator(), /^pass sign-in.*$/);
  });
});
