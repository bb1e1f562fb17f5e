import { explainNetwork, type NetworkFixes } from '../../client/link/network-failure.ts';
import { ASK_PATH } from '../../server/backend/ask.ts';
import type { BackendResponse } from '../../server/backend/connection.ts';
import type { Settings } from '../../server/config/settings.ts';
import type { CallError } from '../../server/call-error.ts';
import { type Finding, verdicts } from '../finding.ts';
import type { DeclaredRoute } from './openapi.ts';
import { PROBE_TIMEOUT_MS, wantsToken } from './probe.ts';

const { pass, fail } = verdicts('backend');

const FIXES: NetworkFixes = {
  name: "Check the name in BACKEND_URL, and this machine's DNS.",
  refused:
    'Check the port in BACKEND_URL, and that the backend is running. In a container, 127.0.0.1 is the container itself.',
  handshake: 'If the backend speaks plain HTTP, start BACKEND_URL with http://.',
  misnamed: "Use one of the certificate's names in BACKEND_URL.",
  outdated: "Renew it, or correct this machine's clock.",
  untrusted: 'Set BACKEND_CA_FILE to the PEM file of the CA that signed it.',
  other:
    'Check the address and port in BACKEND_URL, whether it should start with https://, and any firewall.',
};

/** Whether what answered a probe of the ask route is the backend. */
export function checkReach({ BACKEND_URL }: Settings, probe: BackendResponse, api: DeclaredRoute[]): Finding {
  const { status, headers } = probe;
  const answer = `POST ${BACKEND_URL}${ASK_PATH} answers HTTP ${status}`;
  if (status >= 300 && status < 400) {
    const target = URL.parse(String(headers.location), BACKEND_URL);
    return fail(
      `${answer}, a redirect to ${target?.origin}${target?.pathname}, and the sidecar follows none.`,
      'Set BACKEND_URL to the address that answers directly.',
    );
  }
  if (status >= 502) {
    return fail(`${answer}.`, 'Check that the backend is running behind that address, and read its log.');
  }
  if (status === 404 || status === 405)
    return fail(`${answer}: the ask route is not there.`, whereElse(BACKEND_URL, api));
  if (!wantsToken(probe) && status !== 500 && !String(headers['content-type']).includes('json')) {
    return fail(
      `${answer}, and not in JSON: this is not the backend.`,
      'Check the scheme and port in BACKEND_URL.',
    );
  }
  return pass(
    `${BACKEND_URL} answers${BACKEND_URL.startsWith('https:') ? ', with a trusted certificate' : ''}.`,
  );
}

function whereElse(url: string, api: DeclaredRoute[]): string {
  const doubled = /\/api(\/v1(\/agent)?)?$/.exec(url);
  if (doubled) return `Set BACKEND_URL=${url.slice(0, doubled.index)}; the sidecar adds ${ASK_PATH} itself.`;
  const similar = api.flatMap(({ method, path }) =>
    method === 'POST' && /\/ask\/?$/.test(path) ? path : [],
  );
  const prefixed = similar.find((path) => path.endsWith(ASK_PATH) && path !== ASK_PATH);
  if (prefixed) return `Set BACKEND_URL=${url}${prefixed.slice(0, -ASK_PATH.length)}`;
  return similar.length > 0
    ? `The backend declares ${similar.join(', ')}. Have it, or a proxy, serve that at ${ASK_PATH}.`
    : 'Check the port and the path prefix in BACKEND_URL: another service may be listening there.';
}

/** Why no reply came. */
export function unreachable({ BACKEND_URL }: Settings, { outcome, detail = '' }: CallError): Finding {
  const { host } = new URL(BACKEND_URL);
  if (outcome === 'deadline') {
    return fail(
      `${host} took the connection, but did not answer within ${PROBE_TIMEOUT_MS / 1000} s.`,
      'Check the port in BACKEND_URL, and whether the backend is overloaded.',
    );
  }
  const { cause, fix } = explainNetwork(detail, FIXES);
  return fail(`Cannot reach ${host}: ${cause}.`, fix);
}
