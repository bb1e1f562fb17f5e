import { hash } from 'node:crypto';
import { isRecord } from '../../text/json.ts';
import type { Caller } from '../caller.ts';

const USER_CLAIMS = ['sub', 'user_id', 'username'];
/** These differ between two tokens that allow the same. */
const TIMES_AND_TOKEN_IDS = ['exp', 'nbf', 'iat', 'auth_time', 'jti'];
const STRING_OR_NUMBER = /"(?:[^"\\]|\\.)*"|[\d.eE+-]+/g;

/** Who a verified token stands for. */
export function identityIn(token: string): Omit<Caller, 'credential'> {
  const claims = exactClaims(token);
  const [issuer, role, username] = [claims.iss, claims.role, claims.username].map(nameIn);
  // The first claim that is there decides, usable or not: the next may be a name that two users share.
  const name = nameIn(USER_CLAIMS.map((key) => claims[key]).find((claim) => (claim ?? '') !== ''));
  const user = name ?? `token:${hash('sha256', token).slice(0, 32)}`;
  const id = keyOf([issuer, role, user]);

  const known = new Map(Object.entries({ iss: issuer, role, sub: user, user_id: user, username }));
  const others = Object.entries(claims).filter(
    ([key, claim]) => !TIMES_AND_TOKEN_IDS.includes(key) && !(known.has(key) && says(claim, known.get(key))),
  );
  const grant = others.length === 0 ? id : keyOf([id, Object.fromEntries(others)]);
  return { id, grant, user, username, named: name !== undefined, role, issuer };
}

/** A short hash that is safe in a store's keys. The order of an object's fields makes no difference. */
export function keyOf(parts: unknown[]): string {
  const json = JSON.stringify(parts, (_, value: unknown) =>
    isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value,
  );
  return hash('sha256', json, 'base64url').slice(0, 24);
}

/** JSON.parse rounds whole numbers past 2^53, and so makes two users' ids one. Those are read as text. */
function exactClaims(token: string): Record<string, unknown> {
  const json = Buffer.from(token.split('.')[1] ?? '', 'base64url').toString();
  const quoted = json.replace(STRING_OR_NUMBER, (value) =>
    /^-?\d+$/.test(value) && !Number.isSafeInteger(Number(value)) ? `"${value}"` : value,
  );
  return JSON.parse(quoted) as Record<string, unknown>;
}

function nameIn(claim: unknown): string | undefined {
  if (Number.isSafeInteger(claim)) return String(claim);
  return typeof claim === 'string' && claim !== '' ? claim : undefined;
}

/** Whether a claim is empty, or holds just this name. */
function says(claim: unknown, name: string | undefined): boolean {
  return (claim ?? '') === '' || (name !== undefined && nameIn(claim) === name);
}
