import assert from 'node:assert/strict';
import { useStacks } from '../../support/stack.ts';
import { rpc, send } from '../../support/wire.ts';

describe('the Host and Origin guards', () => {
  const start = useStacks();
  const ping = (url, headers) => send(url, { body: rpc('ping'), headers });
  const statuses = (url, name, values, others = {}) =>
    Promise.all(values.map(async (value) => (await ping(url, { ...others, [name]: value })).status));

  it('passes an allowed host with or without its port, and loopback names always', async () => {
    const { url } = await start({ MCP_ALLOWED_HOSTS: '192.0.2.7:8001, Regs.Example, lab:*' });
    const hosts = [
      '192.0.2.7:8001',
      '192.0.2.7',
      'regs.example',
      'REGS.example.:443',
      'lab:9',
      'localhost:1',
      '[::1]:2',
    ];
    assert.deepEqual(
      await statuses(url, 'Host', hosts),
      hosts.map(() => 200),
    );
    const foreign = [
      '192.0.2.7:8002',
      'regs.example.evil',
      'xregs.example',
      'localhost@evil',
      'evil:1@localhost',
    ];
    assert.deepEqual(
      await statuses(url, 'Host', foreign),
      foreign.map(() => 421),
    );
  });

  it('names the host seen and the setting, before it looks at the token', async () => {
    const { url } = await start();
    const { status, json, headers } = await ping(url, {
      Host: 'other.example',
      Authorization: undefined,
      'X-Forwarded-Host': 'localhost',
    });
    assert.equal(status, 421);
    assert.match(json.error_description, /"other\.example".*MCP_ALLOWED_HOSTS/);
    assert.ok(json.error_description.includes(headers['x-request-id']));
  });

  it('passes no origin, its own and a listed one in any scheme, and nothing else', async () => {
    const { url } = await start({
      MCP_ALLOWED_ORIGINS: 'vscode-file://vscode-app,https://Portal.example:443/',
    });
    const fetchMetadata = { 'Sec-Fetch-Site': 'cross-site', 'Sec-Fetch-Mode': 'cors' };
    const passing = [undefined, new URL(url).origin, 'vscode-file://vscode-app', 'https://portal.example'];
    assert.deepEqual(await statuses(url, 'Origin', passing, fetchMetadata), [200, 200, 200, 200]);
    const refused = ['null', '', 'http://127.0.0.1:1', 'http://portal.example'];
    assert.deepEqual(await statuses(url, 'Origin', refused), [403, 403, 403, 403]);
  });

  it('under * takes any host, says so in the log, and trusts no origin for matching it', async () => {
    const { url, lines } = await start({ MCP_ALLOWED_HOSTS: '*' });
    assert.deepEqual(
      await statuses(url, 'Origin', [undefined, 'http://rebound.example'], { Host: 'rebound.example' }),
      [200, 403],
    );
    assert.ok(lines.some(({ level, msg }) => level === 'warn' && msg.includes('Host check is off')));
  });

  it('under * still refuses a Host that is no host, since it would go into links', async () => {
    const { url } = await start({ MCP_ALLOWED_HOSTS: '*' });
    const malformed = ['a/b', 'a@b', 'a b', 'a:*', 'a:99999', '[:]', '"><a'];
    assert.deepEqual(
      await statuses(url, 'Host', malformed),
      malformed.map(() => 400),
    );
    assert.deepEqual(await statuses(url, 'Host', ['a_b.example:8', '[2001:db8::1]']), [200, 200]);
  });

  it('allows the host and origin of PUBLIC_URL, also behind a proxy that sends another Host', async () => {
    const { url } = await start({ PUBLIC_URL: 'https://Regs.example:8443/tools/' });
    const hosts = ['regs.example:8443', 'regs.example', 'regs.example:1', 'other.example'];
    assert.deepEqual(await statuses(url, 'Host', hosts), [200, 200, 421, 421]);
    const origins = ['https://regs.example:8443', 'http://regs.example:8443', 'https://regs.example'];
    assert.deepEqual(await statuses(url, 'Origin', origins), [200, 403, 403]);
  });

  it('answers a preflight before authentication, and exposes the challenge', async () => {
    const Origin = 'https://portal.example';
    const { url } = await start({ MCP_ALLOWED_ORIGINS: Origin });
    const headers = {
      Origin,
      Authorization: undefined,
      'Access-Control-Request-Headers': 'authorization,mcp-name',
    };
    const preflight = await send(url, { method: 'OPTIONS', headers });
    assert.equal(preflight.status, 204);
    assert.equal(preflight.headers['access-control-allow-headers'], 'authorization,mcp-name');

    const refused = await ping(url, headers);
    assert.match(refused.headers['access-control-expose-headers'], /WWW-Authenticate/);
    for (const reply of [preflight, refused, await ping(url, { Origin })]) {
      assert.equal(reply.headers['access-control-allow-origin'], Origin);
    }
  });

  it('leaves the probes free of the Host and token checks', async () => {
    const { url, backend } = await start();
    const get = (path) =>
      send(new URL(path, url), { method: 'GET', headers: { Host: 'pod', Authorization: undefined } });
    assert.deepEqual((await get('/healthz')).json, { status: 'ok' });
    assert.equal(backend.probes, 0);
    assert.deepEqual(
      [(await get('/readyz')).status, (await get('/readyz')).status, backend.probes],
      [200, 200, 1],
    );
    assert.equal((await get('/')).status, 421);
  });

  it('is not ready while the backend is down', async () => {
    const { url, backend } = await start();
    await backend.stop();
    const { status, json } = await send(new URL('/readyz', url), { method: 'GET' });
    assert.deepEqual([status, json], [503, { status: 'backend_unreachable' }]);
  });

  it('believes X-Forwarded-For only from a trusted proxy, and only its part', async () => {
    const addressWith = async (settings, hops = '192.0.2.1, 192.0.2.2:5000, 198.51.100.9') => {
      const { url, audit } = await start(settings);
      await ping(url, {
        Authorization: undefined,
        'X-Forwarded-For': hops,
      });
      return audit()[0].address;
    };
    assert.equal(await addressWith({}), '127.0.0.1');
    assert.equal(await addressWith({ TRUSTED_PROXIES: '198.51.100.0/24' }), '127.0.0.1');
    assert.equal(await addressWith({ TRUSTED_PROXIES: '127.0.0.1, 198.51.100.0/24' }), '192.0.2.2');
    assert.equal(await addressWith({ TRUSTED_PROXIES: '0.0.0.0/0' }), '192.0.2.1');
    assert.equal(await addressWith({ TRUSTED_PROXIES: '0.0.0.0/0' }, '192.0.2.1, unknown'), '127.0.0.1');
  });
});
