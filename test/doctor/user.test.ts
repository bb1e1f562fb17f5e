import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { readRoute } from '../../lib/client/link/route.ts';
import { loadCorpus, SAMPLES } from '../../lib/demo/corpus.ts';
import { type Demo, startDemo } from '../../lib/demo/start.ts';
import { examineRoute } from '../../lib/doctor/user/examine.ts';
import { PASSWORD } from '../support/backend.ts';
import { useFolder } from '../support/cli.ts';
import { startFront } from '../support/oauth.ts';
import { useStacks } from '../support/stack.ts';
import { tokenFor } from '../support/tokens.ts';
import { collect } from './checklist.ts';

describe("doctor, on a user's side", () => {
  const home = useFolder();
  const startStack = useStacks();
  let demo: Demo;
  before(async () => {
    demo = await startDemo(loadCorpus(SAMPLES).passages, { MCP_PORT: '0' }, { logTo: { write() {} } });
  });
  after(() => demo.stop());

  function examine(url: string, variables = {}) {
    const env = { HOME: home.path, USERPROFILE: home.path, ...variables };
    return collect(examineRoute(readRoute(new URL(url), env), env));
  }

  it('passes with a password, and lists the tools', async () => {
    const { named, said } = await examine(demo.url, {
      MCP_USERNAME: 'demo',
      MCP_PASSWORD: demo.account.password,
    });
    assert.deepEqual(named('pass'), ['proxy', 'encryption', 'sidecar', 'host', 'sign-in', 'tools']);
    assert.match(said('tools'), /search_regulations/);
  });

  it('tells no sign-in, a wrong password and a refused token apart', async () => {
    (await examine(demo.url)).failsOnly('sign-in', /not signed in/);
    (await examine(demo.url, { MCP_USERNAME: 'demo', MCP_PASSWORD: 'x' })).failsOnly(
      'sign-in',
      /password is wrong/,
    );
    (await examine(demo.url, { MCP_TOKEN: tokenFor() })).failsOnly('sign-in', /MCP_TOKEN was refused/);
  });

  it('walks browser sign-in where it is offered, and does not try a wrong password twice', async () => {
    const front = await startFront();
    try {
      const { url, backend } = await startStack({ OAUTH_ENABLED: 'true', PUBLIC_URL: front.origin });
      front.target = url;
      const signIn = (MCP_PASSWORD) => examine(`${front.origin}/mcp/`, { MCP_USERNAME: 'li', MCP_PASSWORD });
      const { named } = await signIn('wrong');
      assert.deepEqual([named('fail'), named('skip'), backend.logins.length], [['sign-in'], ['browser'], 1]);
      assert.deepEqual((await signIn(PASSWORD)).named('pass').slice(-3), ['tools', 'discovery', 'browser']);
    } finally {
      await front.stop();
    }
  });

  it('needs no sign-in where auth is off, and names the cause once the sidecar is gone', async () => {
    const stack = await startStack({ AUTH_ENABLED: 'false' });
    const { named } = await examine(stack.url);
    assert.deepEqual([named('fail'), named('skip')], [[], ['sign-in']]);
    await stack.sidecar.stop(0);
    (await examine(stack.url)).failsOnly('sidecar', /connection was refused/);
  });

  it('names the setting when the Host is refused, behind a proxy', async () => {
    const proxy = createServer((req, res) => {
      req.pipe(
        request(demo.url, { method: req.method, headers: req.headers }, (reply) =>
          reply.pipe(res.writeHead(reply.statusCode!, reply.headers)),
        ),
      );
    }).listen(0, '127.0.0.1');
    await once(proxy, 'listening');
    const MCP_PROXY = `127.0.0.1:${(proxy.address() as AddressInfo).port}`;
    const { failsOnly, named } = await examine('http://regs.invalid/mcp/', { MCP_PROXY }).finally(() =>
      proxy.close(),
    );
    failsOnly('host', /regs\.invalid.*MCP_ALLOWED_HOSTS/);
    assert.deepEqual(named('warn'), ['encryption']);
  });

  it('warns of a system proxy unless NO_PROXY exempts the sidecar', async () => {
    const env = { HTTP_PROXY: demo.url, MCP_TOKEN: demo.account.issueToken() };
    assert.deepEqual((await examine(demo.url, env)).named('warn'), ['proxy']);
    assert.deepEqual((await examine(demo.url, { ...env, NO_PROXY: '.corp, 127.0.0.1' })).named('warn'), []);
  });
});
