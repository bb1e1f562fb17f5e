import assert from 'node:assert/strict';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { listen, TIMEOUTS } from '../../../lib/server/http/listen.ts';

describe('listen', () => {
  const app = {
    callback: () => async (req, res) => void req.resume().on('end', () => req.url === '/' && res.end('done')),
  };
  const short = {
    headersTimeout: 200,
    requestTimeout: 400,
    keepAliveTimeout: 100,
    connectionsCheckingInterval: 50,
  };
  const options = {
    host: '127.0.0.1',
    port: 0,
    settingNames: 'MCP_PORT',
    silenceMs: 1500,
    timeouts: { ...TIMEOUTS, ...short },
  };
  let listener;
  before(async () => void (listener = await listen(app, options)));
  after(() => listener.close());

  const clients: [string, string, RegExp][] = [
    ['sends nothing', '', /408|^$/],
    ['never ends its headers', 'POST / HTTP/1.1\r\nHost: a\r\n', /^HTTP\/1.1 408/],
    ['never ends its body', 'POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\n1', /^HTTP\/1.1 408/],
    ['idles after its reply', 'GET / HTTP/1.1\r\nHost: a\r\n\r\n', /done$/],
    ['is silent past every limit', 'GET /never HTTP/1.1\r\nHost: a\r\n\r\n', /^$/],
  ];
  it('closes the socket of every kind of slow client', async () => {
    await Promise.all(
      clients.map(async ([behaviour, sent, received]) => {
        const socket = connect(listener.port, '127.0.0.1');
        socket.write(sent);
        assert.match(await text(socket), received, `a client that ${behaviour}`);
      }),
    );
  });

  it('names the setting when the port is taken', async () => {
    await assert.rejects(
      listen(app, { ...options, port: listener.port }),
      /another program is using it\. Change MCP_PORT/,
    );
  });
});
