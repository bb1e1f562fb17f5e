// The SDKs' own clients, told nothing but a URL, with a browser for their user.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { buffer } from 'node:stream/consumers';
import * as v2 from '@modelcontextprotocol/client';
import { UnauthorizedError } from '@modelcontextprotocol/sdk/client/auth.js';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { PASSWORD } from '../support/backend.ts';
import type { Later } from './programs.ts';

const INFO = { name: 'test', version: '1' };

const sdkV2 = (options) => ({
  newClient: () => new v2.Client(INFO, options),
  Transport: v2.StreamableHTTPClientTransport,
  Unauthorized: v2.UnauthorizedError,
  // With all the parameters, it checks `iss` too.
  answerIn: (parameters) => parameters,
});

export const SDKS = {
  'the v1 client': {
    newClient: () => new Client(INFO),
    Transport: StreamableHTTPClientTransport,
    Unauthorized: UnauthorizedError,
    answerIn: (parameters) => parameters.get('code'),
  },
  'the v2 client': sdkV2({}),
  'the v2 client pinned to 2026-07-28': sdkV2({ versionNegotiation: { mode: { pin: '2026-07-28' } } }),
};

/** The loopback address at which an app waits for the browser. */
export async function startCallback(later: Later) {
  const server = http.createServer((_, res) => res.setHeader('Content-Type', 'text/plain').end('Done'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  later(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as any).port}/callback`;
}

/** An app on one SDK. `browse` takes a sign-in link, and resolves to the address at which the browser ends up. */
export async function startApp(later: Later, sdk, { url, ca, browse }: any) {
  const redirectUrl = await startCallback(later);
  const kept: any = { registrations: 0, links: [] };
  const authProvider = {
    redirectUrl,
    clientMetadata: {
      client_name: 'Test app',
      redirect_uris: [redirectUrl],
      grant_types: ['authorization_code', 'refresh_token'],
    },
    clientInformation: () => kept.client,
    saveClientInformation(client) {
      if (kept.client === undefined) kept.registrations++;
      kept.client = client;
    },
    tokens: () => kept.tokens,
    saveTokens: (tokens) => void (kept.tokens = tokens),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: (verifier) => void (kept.verifier = verifier),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: (discovery) => void (kept.discovery = discovery),
    redirectToAuthorization: (link) => void kept.links.push(link),
    invalidateCredentials(scope) {
      for (const part of scope === 'all' ? ['client', 'tokens', 'verifier'] : [scope]) delete kept[part];
    },
  };

  let transport;
  async function connect() {
    const client = sdk.newClient();
    later(() => client.close());
    transport = new sdk.Transport(new URL(url), { authProvider, fetch: ca && fetchTrusting(ca) });
    await client.connect(transport);
    return client;
  }

  return {
    kept,
    connect,
    /** Expects `attempt` to be refused, and takes the sign-in that the SDK then starts to its end. */
    async signInAfter(attempt) {
      await assert.rejects(attempt, sdk.Unauthorized);
      const back = new URL(await browse(kept.links.at(-1)));
      await transport.finishAuth(sdk.answerIn(back.searchParams));
    },
  };
}

/** What a browser does with a sign-in link, in a fraction of its time. */
export async function postForm(link, ca) {
  const body = new URLSearchParams({ username: 'li', password: PASSWORD });
  const reply = await (ca ? fetchTrusting(ca) : fetch)(link, { method: 'POST', body, redirect: 'manual' });
  return reply.headers.get('location')!;
}

/** Node's own fetch cannot be given a CA. */
function fetchTrusting(ca) {
  return async (url, init) => {
    const asked = new Request(url, init);
    const options = { method: asked.method, headers: Object.fromEntries(asked.headers), ca, agent: false };
    const sent = https.request(asked.url, options).end(Buffer.from(await asked.arrayBuffer()));
    const [reply] = await once(sent, 'response');
    return new Response(await buffer(reply), { status: reply.statusCode, headers: reply.headers });
  };
}
