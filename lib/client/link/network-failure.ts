import { SidecarFailure } from './failure.ts';
import type { Route } from './route.ts';

const FAULTS = [
  ['name', /^(ENOTFOUND|EAI_AGAIN)$/, 'the host name is not known here'],
  ['refused', /^ECONNREFUSED$/, 'the connection was refused'],
  ['cut', /^(ECONNRESET|EPIPE|ERR_STREAM_PREMATURE_CLOSE)$/, 'the connection closed before the answer came'],
  ['silent', /^ETIMEDOUT$/, 'it did not answer in time'],
  ['handshake', /^EPROTO$|WRONG_VERSION_NUMBER/, 'the TLS handshake failed'],
  ['misnamed', /CERT_ALTNAME_INVALID/, 'its certificate is for another name'],
  ['outdated', /CERT_(HAS_EXPIRED|NOT_YET_VALID)/, 'its certificate is out of date'],
  ['untrusted', /CERT|UNABLE_TO_VERIFY/, 'its certificate is not trusted'],
] as const;

/** What to do about each kind of fault, which depends on who reads it. */
export type NetworkFixes = Partial<Record<(typeof FAULTS)[number][0], string>> & { other: string };

const USER_FIXES: NetworkFixes = {
  refused: "Check the URL's port, or ask the operator whether the service is running.",
  cut: 'Try again. If it keeps happening, check whether the URL should start with https://.',
  handshake: 'Check whether the URL should start with http://.',
  misnamed: 'Use the host name that the operator gave out.',
  outdated: "Check this PC's clock, or ask the operator to renew it.",
  untrusted: "Set MCP_CA_FILE, or the CA file in the extension's settings, to your company's CA certificate.",
  other: 'Check that this PC is on the company network or VPN, and that the URL is right.',
};

/** A system error's code in words. */
export function explainNetwork(
  code: string,
  fixes: NetworkFixes,
): { kind: string; cause: string; fix: string } {
  const [kind = 'other', , cause = 'the connection failed'] =
    FAULTS.find(([, codes]) => codes.test(code)) ?? [];
  return { kind, cause: `${cause} (${code})`, fix: fixes[kind] ?? fixes.other };
}

/** Takes only the error's code: an axios error holds the request, token and password included. */
export function networkFailure({ url, proxy }: Route, code = 'unknown_error'): SidecarFailure {
  const { kind, cause, fix } = explainNetwork(code, USER_FIXES);
  const way = proxy ? ` through the proxy ${proxy.host} (MCP_PROXY)` : '';
  const message = `Cannot reach the regulations service at ${url.origin}${way}: ${cause}. ${fix}`;
  return new SidecarFailure(code, message, { passing: kind === 'refused' || kind === 'cut' });
}
