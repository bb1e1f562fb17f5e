import http from 'node:http';
import https from 'node:https';
import { unescape } from 'node:querystring';
import { checkServerIdentity, type ConnectionOptions } from 'node:tls';
import type { AxiosRequestConfig } from 'axios';
import { HttpsProxyAgent } from 'https-proxy-agent';
import type { Route } from './route.ts';
import { secureContextOf } from './trust.ts';

/**
 * The part of axios's config that takes a request along a route. `onSent` hears when the request has left.
 * Each agent serves one request: a kept socket dies unannounced when the laptop sleeps or changes network.
 */
export function wayAlong(route: Route, onSent: () => void): AxiosRequestConfig {
  const { url, proxy } = route;
  const tunnelled = proxy && url.protocol === 'https:';
  const request = (options: http.RequestOptions, onResponse: (response: http.IncomingMessage) => void) =>
    (options.protocol === 'https:'
      ? https.request({ ...options, ...tlsTo(proxy && !tunnelled ? proxy : url, route) }, onResponse)
      : http.request(options, onResponse)
    ).once('finish', onSent);
  return {
    proxy: proxy && !tunnelled ? forwarding(proxy) : false,
    httpAgent: new http.Agent(),
    httpsAgent: tunnelled ? tunnel(proxy, route) : new https.Agent(),
    transport: { request },
  };
}

function tlsTo(server: URL, route: Route): ConnectionOptions {
  return {
    secureContext: secureContextOf(route),
    // TLS sends no name for an IP address, and behind a proxy Node would then check the wrong one.
    checkServerIdentity: (_, certificate) => checkServerIdentity(hostOf(server), certificate),
  };
}

function forwarding(proxy: URL): AxiosRequestConfig['proxy'] {
  const { protocol, port } = proxy;
  return {
    protocol,
    host: hostOf(proxy),
    port: Number(port || (protocol === 'https:' ? 443 : 80)),
    auth: accountOf(proxy),
  };
}

/** Not axios's own tunnel, which sends an IP address as the TLS server name. Newer Nodes refuse that. */
function tunnel(proxy: URL, route: Route): http.Agent {
  const account = accountOf(proxy);
  const basic = account && Buffer.from(`${account.username}:${account.password}`).toString('base64');
  return new HttpsProxyAgent(proxy.origin, {
    ...tlsTo(proxy, route),
    headers: basic ? { 'Proxy-Authorization': `Basic ${basic}` } : {},
  });
}

function accountOf({ username, password }: URL): { username: string; password: string } | undefined {
  return username ? { username: unescape(username), password: unescape(password) } : undefined;
}

function hostOf({ hostname }: URL): string {
  return hostname.replace(/^\[|\]$/g, '');
}
