import { SidecarFailure } from './failure.ts';
import type { Route } from './route.ts';

const CHECK_NETWORK = 'Check that this PC is on the company network or VPN, and that the URL is right.';

/** Takes only the error's code: an axios error holds the request, token and password included. */
export function networkFailure({ url, proxy }: Route, code = 'unknown_error'): SidecarFailure {
  const [cause, fix, passing] = explain(code);
  const way = proxy ? ` through the proxy ${proxy.host} (MCP_PROXY)` : '';
  const message = `Cannot reach the regulations service at ${url.origin}${way}: ${cause} (${code}). ${fix}`;
  return new SidecarFailure(code, message, { passing });
}

function explain(code: string): [cause: string, fix: string, passing?: boolean] {
  switch (code) {
    case 'ENOTFOUND':
    case 'EAI_AGAIN':
      return ['the host name is not known here', CHECK_NETWORK];
    case 'ECONNREFUSED':
      return [
        'the connection was refused',
        "Check the URL's port, or ask the operator whether the service is running.",
        true,
      ];
    case 'ECONNRESET':
    case 'EPIPE':
    case 'ERR_STREAM_PREMATURE_CLOSE':
      return [
        'the connection closed before the answer came',
        'Try again. If it keeps happening, check whether the URL should start with https://.',
        true,
      ];
    case 'ETIMEDOUT':
      return ['it did not answer in time', CHECK_NETWORK];
    case 'EPROTO':
    case 'ERR_SSL_WRONG_VERSION_NUMBER':
      return ['the TLS handshake failed', 'Check whether the URL should start with http://.'];
    case 'ERR_TLS_CERT_ALTNAME_INVALID':
      return ['its certificate is for another name', 'Use the host name that the operator gave out.'];
    case 'CERT_HAS_EXPIRED':
    case 'CERT_NOT_YET_VALID':
      return ['its certificate is out of date', "Check this PC's clock, or ask the operator to renew it."];
    default:
      return /CERT|UNABLE_TO_VERIFY/.test(code)
        ? [
            'its certificate is not trusted',
            "Set MCP_CA_FILE, or the CA file in the extension's settings, to your company's CA certificate.",
          ]
        : ['the connection failed', CHECK_NETWORK];
  }
}
