import { plainTextWarning, type Route } from '../../client/link/route.ts';
import { type Finding, verdicts } from '../finding.ts';

const { pass, warn } = verdicts('encryption');

export function checkEncryption(route: Route): Finding {
  if (plainTextWarning(route) === undefined) {
    return pass(route.url.protocol === 'https:' ? 'The URL uses HTTPS.' : 'Requests do not leave this PC.');
  }
  return warn(
    'Passwords and tokens cross the network unencrypted.',
    'Ask the operator for an https:// address.',
  );
}
