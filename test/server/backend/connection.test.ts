import assert from 'node:assert/strict';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import https from 'node:https';
import { createServer } from 'node:net';
import FakeTimers from '@sinonjs/fake-timers';
import { ask } from '../../../lib/server/backend/ask.ts';
import { createConnection } from '../../../lib/server/backend/connection.ts';
import { parseSettings } from '../../../lib/index.ts';
import { selfSigned } from '../../client/certificate.ts';
import { replyTo, startBackend } from '../../support/backend.ts';
import { useFolder } from '../../support/cli.ts';
import { until } from '../../support/wire.ts';

describe('the connection to the backend', () => {
  let backend;
  beforeEach(async () => void (backend = await startBackend()));
  afterEach(() => backend.stop());

  function asking(values = {}) {
    const settings = parseSettings({ BACKEND_URL: backend.url, JWT_SECRET: 's', ...values });
    return ask(
      { connection: createConnection(settings), settings },
      { query: 'q', topK: 1 },
      { requestId: 'r' },
      't',
    );
  }

  it('asks for a socket that is not reused', async () => {
    await asking();
    assert.equal(backend.asked[0].headers.connection, 'close');
  });

  it('names the host and port, and sends the path with its prefix', async () => {
    await asking({ BACKEND_URL: `http://localhost:${backend.port}/kb` });
    const [{ headers, url }] = backend.asked;
    assert.deepEqual([headers.host, url], [`localhost:${backend.port}`, '/kb/api/v1/agent/ask']);
  });

  it('goes direct when HTTP_PROXY is set', async () => {
    const proxy = await startBackend();
    process.env.http_proxy = proxy.url;
    try {
      await asking();
    } finally {
      delete process.env.http_proxy;
      await proxy.stop();
    }
    assert.deepEqual([backend.asked.map(({ url }) => url), proxy.asked], [['/api/v1/agent/ask'], []]);
  });

  it('ends a dripping body at the deadline, and does not ask again', async () => {
    backend.answer = (_, res) => {
      const drip = setInterval(() => res.write(' '), 20);
      res.on('close', () => clearInterval(drip));
    };
    await assert.rejects(asking({ BACKEND_TIMEOUT_MS: '700' }), {
      outcome: 'deadline',
      message: /within 0\.7 s/,
    });
    assert.equal(backend.asked.length, 1);
  });

  const unending = {
    'a body that only the end of the socket would end': 'HTTP/1.1 200 OK\r\n\r\n{"answer":"a","sources":[]}',
    'a switch of protocol': 'HTTP/1.1 101 Switching\r\nConnection: upgrade\r\nUpgrade: x\r\n\r\n',
  };
  for (const [name, bytes] of Object.entries(unending)) {
    it(`fails at the deadline on ${name}, and leaves no socket open`, async () => {
      let socket;
      backend.answer = (_, res) => void (socket = res.socket).write(bytes);
      await assert.rejects(asking({ BACKEND_TIMEOUT_MS: '500' }), { outcome: 'deadline' });
      await until(() => socket.destroyed);
    });
  }

  it('drops every open request when it is closed', async () => {
    const sockets: any[] = [];
    backend.answer = (_, { socket }) => void sockets.push(socket);
    const connection = createConnection({ BACKEND_URL: backend.url, BACKEND_MAX_BYTES: 1000 });
    const sent = [1, 2, 3].map(() =>
      connection
        .send({ method: 'POST', path: '/api/v1/agent/ask', body: '{}', timeoutMs: 60_000 })
        .catch(({ outcome }) => outcome),
    );
    await until(() => sockets.length === 3);
    connection.close();
    assert.deepEqual(await Promise.all(sent), Array(3).fill('unreachable'));
    await until(() => sockets.every(({ destroyed }) => destroyed));
  });

  it('does not ask again when the socket drops, before or during the reply', async () => {
    for (const drop of [(res) => res.destroy(), (res) => res.write('{"ans', () => res.destroy())]) {
      backend.answer = (_, res) => void drop(res);
      await assert.rejects(asking(), { outcome: 'unreachable', message: /broke before it answered/ });
    }
    assert.equal(backend.asked.length, 2);
  });

  it('keeps a character that is split between two chunks', async () => {
    backend.answer = (body, res) => {
      const bytes = Buffer.from(JSON.stringify({ ...replyTo(body), answer: '𠮷' }));
      res.write(bytes.subarray(0, 13));
      setTimeout(() => res.end(bytes.subarray(13)), 20);
    };
    assert.equal((await asking()).answer, '𠮷');
  });

  it('retries a refused connection, then names no address', async () => {
    await backend.stop();
    await assert.rejects(asking(), { outcome: 'unreachable', message: /^\D*$/, detail: 'ECONNREFUSED' });

    const answer = asking();
    await new Promise((resolve) => setTimeout(resolve, 50));
    backend = await startBackend(backend.port);
    assert.equal((await answer).answer, 'q [1]');
  });

  describe('while it is being set up', () => {
    let clock;
    beforeEach(() => void (clock = FakeTimers.install({ toFake: ['setTimeout', 'clearTimeout'] })));
    afterEach(() => clock.uninstall());

    it('does not blame the backend for a stall of this process', async () => {
      const answer = asking();
      // After the socket has begun to connect, and before we have heard that it did.
      while (clock.countTimers() < 2) await new Promise((resolve) => process.nextTick(resolve));
      clock.next();
      assert.equal((await answer).answer, 'q [1]');
    });

    it('gives up on a silent backend long before the deadline', async () => {
      const silent = createServer((socket) => (socket.resume(), clock.tick(4000))).listen(0, '127.0.0.1');
      await once(silent, 'listening');
      const BACKEND_URL = `https://127.0.0.1:${(silent.address() as any).port}`;
      await assert
        .rejects(asking({ BACKEND_URL }), { outcome: 'unreachable', detail: 'ETIMEDOUT' })
        .finally(() => silent.close());
    });
  });

  describe('over TLS', () => {
    const folder = useFolder();
    const certificate = selfSigned();
    let server, names, requests;
    beforeEach(async () => {
      [names, requests] = [[], 0];
      const SNICallback = (name, done) => done(null, void names.push(name));
      server = https.createServer({ ...certificate, SNICallback }, (_, res) => {
        requests++;
        res.end(JSON.stringify(replyTo({ query: 'q', top_k: 1 })));
      });
      await once(server.listen(0, '127.0.0.1'), 'listening');
    });
    afterEach(() => void server.close());

    function askingAt(host, ca?) {
      if (ca) writeFileSync(folder.file('ca.pem'), ca);
      const BACKEND_URL = `https://${host}:${server.address().port}`;
      return asking({ BACKEND_URL, ...(ca && { BACKEND_CA_FILE: folder.file('ca.pem') }) });
    }

    it("trusts the company's CA, and sends no address as a server name", async () => {
      assert.equal((await askingAt('127.0.0.1', certificate.cert)).answer, 'q [1]');
      assert.deepEqual(names, []);
    });

    it('sends nothing to a backend whose certificate no trusted CA signed', async () => {
      for (const ca of [undefined, selfSigned().cert])
        await assert.rejects(askingAt('127.0.0.1', ca), { outcome: 'unreachable', detail: /CERT/ });
      assert.equal(requests, 0);
    });

    it('names the server that it wants, and sends nothing if the certificate is for another', async () => {
      await assert.rejects(askingAt('localhost', certificate.cert), {
        detail: 'ERR_TLS_CERT_ALTNAME_INVALID',
      });
      assert.deepEqual([names, requests], [['localhost'], 0]);
    });
  });
});
