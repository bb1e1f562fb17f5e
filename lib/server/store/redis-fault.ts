import { ReplyError } from 'ioredis';
import { errorCode } from '../../errors.ts';

/** For the operator's log. */
export interface RedisFault {
  cause: string;
  fix?: string;
}

/** Redis did not reply in the time that we allow it. */
export class NoReply extends Error {}

export const CONNECTION_CLOSED: RedisFault = { cause: 'the connection was closed' };

const CHECK_PASSWORD = 'Check the user name and password in REDIS_URL.';
const TRUST_CA = 'If a company CA signed its certificate, name the PEM file in NODE_EXTRA_CA_CERTS.';

/** By the system's code, or by the one that begins a refusal of Redis. */
const FIXES: Record<string, string> = {
  NOAUTH: CHECK_PASSWORD,
  WRONGPASS: CHECK_PASSWORD,
  NOPERM: 'Allow this Redis user: ~ai-regulations:* +@connection +@read +@write +@scripting',
  DEPTH_ZERO_SELF_SIGNED_CERT: TRUST_CA,
  SELF_SIGNED_CERT_IN_CHAIN: TRUST_CA,
  UNABLE_TO_GET_ISSUER_CERT_LOCALLY: TRUST_CA,
  UNABLE_TO_VERIFY_LEAF_SIGNATURE: TRUST_CA,
};

/** Whether Redis itself replied with this error. */
export function isRefusal(error: unknown): error is Error {
  return error instanceof ReplyError;
}

export function describeFault(error: unknown): RedisFault {
  if (error instanceof NoReply) return { cause: 'it did not reply in time' };
  if (isRefusal(error)) {
    const [code = ''] = error.message.split(' ', 1);
    return { cause: withoutArguments(error.message), fix: FIXES[code] };
  }
  const code = errorCode(error);
  // ioredis has several errors with no code, and each means a connection that is gone.
  return code === undefined ? CONNECTION_CLOSED : { cause: code, fix: FIXES[code] };
}

/** A refusal can quote a command's arguments, such as a password, or one of our keys. */
function withoutArguments(message: string): string {
  return message
    .replace(/, with args.*/s, '')
    .replace(/ai-regulations:[^\s']*/g, 'ai-regulations:…')
    .slice(0, 200);
}
