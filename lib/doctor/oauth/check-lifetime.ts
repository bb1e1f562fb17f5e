import jwt from 'jsonwebtoken';
import { type Finding, verdicts } from '../finding.ts';

const { pass, warn, skip } = verdicts('lifetime');

const WORKING_DAY_MIN = 8 * 60;

/**
 * Browser sign-in renews nothing, so the life of the backend's token is the time between two sign-ins. `fresh` says
 * that the backend has only just issued this one.
 */
export function checkLifetime(token: string | undefined, { fresh }: { fresh: boolean }): Finding {
  const now = Date.now() / 1000;
  const { exp, iat = fresh ? now : undefined } = claimsOf(token);
  if (typeof exp !== 'number' || typeof iat !== 'number') {
    return skip('To see how often users will have to sign in, set MCP_USERNAME and MCP_PASSWORD.');
  }
  const minutes = Math.round((exp - iat) / 60);
  const life = minutes < 120 ? `${minutes} min` : `${Math.round(minutes / 6) / 10} hours`;
  const message = `The backend's tokens last ${life}, so users sign in through the browser that often.`;
  return minutes >= WORKING_DAY_MIN
    ? pass(message)
    : warn(
        message,
        "Raise the token's lifetime in the backend's settings to a working day, 8 hours or more.",
      );
}

function claimsOf(token = ''): jwt.JwtPayload {
  try {
    return jwt.decode(token, { json: true }) ?? {};
  } catch {
    return {};
  }
}
