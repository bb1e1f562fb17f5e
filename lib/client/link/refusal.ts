import { oneLine } from '../../text/printable.ts';
import { SidecarFailure } from './failure.ts';
import { stringAt } from './json-rpc.ts';
import type { HttpReply } from './request.ts';
import type { Route } from './route.ts';

/** Explains a reply that is not the one asked for: the sidecar's own refusal, or someone else's page. */
export function refusal(route: Route, reply: HttpReply, body: unknown): SidecarFailure {
  const { status } = reply;
  const code = stringAt(body, 'error');
  const description = stringAt(body, 'error_description');
  const retryAfter = Number(reply.header('retry-after'));
  const retryAfterMs = retryAfter > 0 ? retryAfter * 1000 : undefined;
  if (code === undefined || description === undefined) {
    const passing = status >= 502 && status <= 504;
    return new SidecarFailure(`http_${status}`, explainStranger(route, reply), { passing, retryAfterMs });
  }

  if (code === 'not_found') {
    return new SidecarFailure(
      code,
      `There is no regulations service at ${route.url.href}. Check the URL's path.`,
    );
  }

  const requestId = stringAt(body, 'request_id');
  const message = [
    code === 'host_not_allowed' && 'Use the address that the operator gave out, or pass this on to them:',
    description.slice(0, 1000),
    requestId !== undefined && !description.includes(requestId) && `(request ${requestId.slice(0, 64)})`,
  ];
  return new SidecarFailure(code, oneLine(message.filter(Boolean).join(' ')), {
    // A broken audit log does not mend by itself, and each new sign-in costs the backend a password check.
    passing: status === 503 && code !== 'audit_failed',
    retryAfterMs,
  });
}

function explainStranger({ url, proxy }: Route, reply: HttpReply): string {
  const { status } = reply;
  const location = URL.parse(reply.header('location') ?? '', url.href);
  if (status >= 300 && status < 400 && location) {
    return (
      `${url.origin} redirects to ${location.origin}${location.pathname}, and credentials never follow a ` +
      "redirect. If that is the service's address, use it as the URL."
    );
  }
  if (status === 407) return 'The proxy wants a sign-in. Set MCP_PROXY to http://user:password@host:port.';
  if (status >= 502 && status <= 504) {
    return (
      `A proxy on the way to ${url.origin} got no answer from the regulations service (HTTP ${status}). ` +
      `Try again, or tell the operator.${proxy ? ' The service may need no MCP_PROXY.' : ''}`
    );
  }
  return (
    `What answers at ${url.href} is not the regulations service (HTTP ${status}). ` +
    `Check the URL and its port${proxy ? ', and MCP_PROXY' : ''}.`
  );
}
