import assert from 'node:assert/strict';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { connect } from 'node:net';
import { join } from 'node:path';
import tls from 'node:tls';
import { sendMessage } from '../../../lib/client/link/send-message.ts';
import { chooseUrl, plainTextWarning, readRoute } from '../../../lib/client/link/route.ts';
import { runCli } from '../../support/cli.ts';
import { selfSigned } from '../certificate.ts';
import { call, emptyHome, PASSWORD, scriptedSidecar, useCleanup } from '../scripted-sidecar.ts';

describe('the route to a sidecar', () => {
  const later = useCleanup();
  const send = async (url, env) =>
    (await sendMessage(readRoute(url, env), call(1), { headers: { Authorization: 'Bearer good' } })).result;
  const saved = (bytes) => {
    const path = join(emptyHome(later).HOME, '公司 CA.cer');
    writeFileSync(path, bytes);
    return path;
  };

  it('takes the URL from the argument, else from MCP_URL', () => {
    const env = { MCP_URL: 'b.example' };
    assert.equal(chooseUrl('a.example', env).host, 'a.example');
    assert.equal(chooseUrl('${user_config.url}', env).host, 'b.example');
    assert.throws(() => chooseUrl(undefined, { MCP_URL: '${user_config.url}' }), /set MCP_URL/);
  });

  it('warns of a password in the clear only when it would leave this PC', () => {
    const warns = (url, env = {}) => plainTextWarning(readRoute(new URL(url), env)) !== undefined;
    assert.deepEqual(
      ['http://regs.example', 'http://127.0.0.1.example'].map((url) => warns(url)),
      [true, true],
    );
    assert.deepEqual(
      ['https://regs.example', 'http://localhost', 'http://[::1]'].map((url) => warns(url)),
      [false, false, false],
    );
    assert.ok(warns('http://localhost', { MCP_PROXY: 'proxy.example:3128' }));
  });

  describe('MCP_PROXY', () => {
    const basic = `Basic ${btoa('li:p@ss')}`;

    it('carries plain HTTP, with its own credentials', async () => {
      const [sidecar, proxy] = [await scriptedSidecar(later), await scriptedSidecar(later)];
      await send(sidecar.url, { MCP_PROXY: `li:p%40ss@${proxy.url.host}` });
      assert.equal(proxy.seen[0].path, sidecar.url.href);
      assert.equal(proxy.seen[0].headers.host, sidecar.url.host);
      assert.equal(proxy.seen[0].headers['proxy-authorization'], basic);
      assert.equal(sidecar.seen.length, 0);
    });

    it('tunnels HTTPS, and says when it wants credentials', async () => {
      const tls = selfSigned();
      const sidecar = await scriptedSidecar(later, tls);
      const proxy = createServer().on('connect', (req, client) => {
        client.on('error', () => {});
        if (req.headers['proxy-authorization'] !== basic)
          return void client.end('HTTP/1.1 407 No\r\nContent-Length: 0\r\n\r\n');
        client.write('HTTP/1.1 200 OK\r\n\r\n');
        client.pipe(connect(Number(sidecar.url.port), '127.0.0.1').on('error', () => {})).pipe(client);
      });
      await once(proxy.listen(0, '127.0.0.1'), 'listening');
      later(() => void proxy.close());
      const [address, MCP_CA_FILE] = [`127.0.0.1:${proxy.address().port}`, saved(tls.cert)];

      await assert.rejects(send(sidecar.url, { MCP_PROXY: address, MCP_CA_FILE }), /proxy wants a sign-in/);
      assert.deepEqual(await send(sidecar.url, { MCP_PROXY: `http://li:p%40ss@${address}`, MCP_CA_FILE }), {
        live: true,
      });
      assert.equal(sidecar.seen[0].headers['proxy-authorization'], undefined);
    });

    /** A proxy that leads every tunnel to the sidecar, whatever address it was asked for. */
    async function tunnelTo(sidecar, identity?) {
      const asked = [];
      const proxy = (identity ? createTlsServer(identity) : createServer()).on('connect', (req, client) => {
        asked.push(req);
        const onward = connect(Number(sidecar.url.port), '127.0.0.1').on('error', () => {});
        client.on('error', () => {}).write('HTTP/1.1 200 OK\r\n\r\n');
        client.pipe(onward).pipe(client);
        later(() => void client.destroy());
      });
      await once(proxy.listen(0, '127.0.0.1'), 'listening');
      later(() => void proxy.close());
      return { port: proxy.address().port, asked };
    }

    it("holds a tunnelled certificate to the URL's IP address, not the proxy's name", async () => {
      const identity = selfSigned();
      const sidecar = await scriptedSidecar(later, identity);
      const { port, asked } = await tunnelTo(sidecar);
      const env = { MCP_PROXY: `li:100%@localhost:${port}`, MCP_CA_FILE: saved(identity.cert) };
      assert.deepEqual(await send(sidecar.url, env), { live: true });
      assert.equal(asked[0].headers['proxy-authorization'], `Basic ${btoa('li:100%')}`);
      await assert.rejects(send(new URL('https://127.0.0.2/mcp/'), env), /for another name/);
      assert.equal(sidecar.seen.length, 1);
    });

    it('may itself use HTTPS, at an IP address', async () => {
      const identity = selfSigned();
      const MCP_CA_FILE = saved(identity.cert);
      const sidecar = await scriptedSidecar(later, identity);
      const MCP_PROXY = `https://127.0.0.1:${(await tunnelTo(sidecar, identity)).port}`;
      assert.deepEqual(await send(sidecar.url, { MCP_PROXY, MCP_CA_FILE }), { live: true });

      const forwarder = await scriptedSidecar(later, identity);
      await send(new URL('http://localhost:1/mcp/'), { MCP_PROXY: forwarder.url.origin, MCP_CA_FILE });
      assert.equal(forwarder.seen[0].path, 'http://localhost:1/mcp/');
    });

    it('is named, without its password, when it is down or not HTTP', async () => {
      const [sidecar, proxy] = [await scriptedSidecar(later), await scriptedSidecar(later)];
      await proxy.stop();
      for (const scheme of ['http', 'socks5']) {
        await assert.rejects(
          send(sidecar.url, { MCP_PROXY: `${scheme}://li:hunter2@${proxy.url.host}` }),
          (error) => {
            return error.message.includes('MCP_PROXY') && !error.message.includes('hunter2');
          },
        );
      }
    });
  });

  describe('MCP_CA_FILE', () => {
    it('is the fix that an unknown certificate names', async () => {
      const sidecar = await scriptedSidecar(later, selfSigned());
      await assert.rejects(send(sidecar.url, {}), /not trusted.*MCP_CA_FILE/);
      await assert.rejects(send(sidecar.url, { MCP_CA_FILE: saved(selfSigned().cert) }), /not trusted/);
      assert.equal(sidecar.seen.length, 0);
    });

    for (const [form, encode] of Object.entries({
      DER: ({ raw }) => raw,
      'PEM with a BOM, CRLF and a note': ({ cert }) => `\ufeff公司根证书\r\n${cert.replaceAll('\n', '\r\n')}`,
      'PEM in UTF-16': ({ cert }) => Buffer.from(`\ufeff${cert}`, 'utf16le'),
    })) {
      it(`may be ${form}`, async () => {
        const tls = selfSigned();
        const sidecar = await scriptedSidecar(later, tls);
        assert.deepEqual(await send(sidecar.url, { MCP_CA_FILE: `"${saved(encode(tls))}"` }), { live: true });
      });
    }

    it('must be a readable certificate', () => {
      const read = (MCP_CA_FILE) => () => readRoute(new URL('https://regs.example'), { MCP_CA_FILE });
      assert.throws(read(`${saved('')}.gone`), { name: 'UsageError', message: /cannot be read \(ENOENT\)/ });
      assert.throws(read(saved(selfSigned().key)), { name: 'UsageError', message: /not a certificate/ });
    });
  });

  it("trusts the system's certificates, where Node can read them", async function () {
    // Only on Linux can a variable stand in for the system's store.
    if (!('getCACertificates' in tls) || process.platform !== 'linux') this.skip();
    const identity = selfSigned();
    const sidecar = await scriptedSidecar(later, identity);
    const login = (env) =>
      runCli(['login', sidecar.url.href], {
        env: { ...emptyHome(later), MCP_USERNAME: 'li', MCP_PASSWORD: PASSWORD, ...env },
        nodeArgs: ['--use-bundled-ca'],
      });
    assert.match((await login({})).stderr, /not trusted/);
    assert.equal((await login({ SSL_CERT_FILE: saved(identity.cert) })).code, 0);
  });

  it('suggests the other scheme when the URL has the wrong one', async () => {
    const [plain, secure] = [await scriptedSidecar(later), await scriptedSidecar(later, selfSigned())];
    await assert.rejects(send(new URL(`https://${plain.url.host}/mcp/`), {}), /start with http:\/\//);
    await assert.rejects(send(new URL(`http://${secure.url.host}/mcp/`), {}), /start with https:\/\//);
  });
});
