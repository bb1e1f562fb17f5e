// An id says where its file is, so neither opening nor listing needs an index.
import { hash } from 'node:crypto';

const ID = /^([\da-f]{12})([\da-f]{12})[\da-f]{24}$/;

/** Not the role, so that a promotion loses nothing. */
export interface Owner {
  user: string;
  issuer?: string;
}

export interface RecordId {
  /** Ids sort by time. */
  text: string;
  time: number;
  ownerKey: string;
}

export function ownerKeyOf({ issuer, user }: Owner): string {
  return hash('sha256', JSON.stringify([issuer, user])).slice(0, 12);
}

export function isSameOwner(a: Owner, b: Owner): boolean {
  return a.user === b.user && a.issuer === b.issuer;
}

/** The same on every replica for one answer. `answerId` is random, so the id cannot be guessed. */
export function recordIdFor(owner: Owner, answerId: string, time: number): RecordId {
  const ownerKey = ownerKeyOf(owner);
  const text = time.toString(16).padStart(12, '0') + ownerKey + hash('sha256', answerId).slice(0, 24);
  return { text, time, ownerKey };
}

export function parseRecordId(text: string): RecordId | undefined {
  const [, time, ownerKey] = ID.exec(text) ?? [];
  return time && ownerKey ? { text, time: parseInt(time, 16), ownerKey } : undefined;
}
