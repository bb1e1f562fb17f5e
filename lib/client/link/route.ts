import { UsageError } from '../../errors.ts';
import { readCaFile } from './ca-file.ts';
import { parseSidecarUrl } from './sidecar-url.ts';
import { bareVariable, isUnfilled } from '../variables.ts';

/** The way from this PC to a sidecar. */
export interface Route {
  /** The `/mcp/` endpoint. */
  url: URL;
  proxy?: URL;
  /** PEM certificates to trust besides Node's own. */
  ca?: string[];
}

/** The URL that was typed, else `MCP_URL`, else the fallback. */
export function chooseUrl(typed: string | undefined, env: NodeJS.ProcessEnv, fallback?: string): URL {
  const given = typed === undefined || isUnfilled(typed, 'MCP_URL') ? undefined : typed;
  const text = given ?? bareVariable(env, 'MCP_URL') ?? fallback;
  if (text !== undefined) return parseSidecarUrl(text);
  throw new UsageError('No URL was given. Add the address of the setup page to the command, or set MCP_URL.');
}

/** `HTTP_PROXY` and its kin are not read: a company's internet proxy often swallows intranet traffic. */
export function readRoute(url: URL, env: NodeJS.ProcessEnv): Route {
  const proxy = bareVariable(env, 'MCP_PROXY');
  const caFile = bareVariable(env, 'MCP_CA_FILE');
  return {
    url,
    proxy: proxy === undefined ? undefined : parseProxy(proxy),
    ca: caFile === undefined ? undefined : readCaFile(caFile),
  };
}

/** The setup page's address, which is the form of the URL that users know. */
export function homeOf({ url }: Route): string {
  return new URL('..', url).href;
}

/** What to tell a user whose password would cross the network in the clear. */
export function plainTextWarning({ url, proxy }: Route): string | undefined {
  if (url.protocol === 'https:' || (isLoopback(url) && (!proxy || isLoopback(proxy)))) return undefined;
  return (
    `Warning: ${url.origin} does not use HTTPS, so your password crosses the network unencrypted. ` +
    'Ask the operator for an https:// address.'
  );
}

function isLoopback({ hostname }: URL): boolean {
  return /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(hostname);
}

function parseProxy(text: string): URL {
  const proxy = URL.parse(text.includes('://') ? text : `http://${text}`);
  if (proxy?.protocol === 'http:' || proxy?.protocol === 'https:') return proxy;
  // Not quoted: it may hold a password.
  throw new UsageError('MCP_PROXY must be an HTTP proxy, written as http://[user:password@]host:port.');
}
