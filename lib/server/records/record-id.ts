// An id says where its file is, so opening a record needs no index.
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
  /** The folder that holds its file. */
  ownerKey: string;
}

export function ownerKeyOf({ issuer, user }: Owner): string {
  return hash('sha256', JSON.stringify([issuer, user])).slice(0, 12);
}

/** The same on every replica for one `secret`, without which the id cannot be guessed. */
export function recordIdFor(owner: Owner, secret: string, time: number): RecordId {
  const ownerKey = ownerKeyOf(owner);
  return { text: time.toString(16).padStart(12, '0') + ownerKey + endOfId(secret), time, ownerKey };
}

export function endOfId(secret: string): string {
  return hash('sha256', secret).slice(0, 24);
}

export function parseRecordId(text: string): RecordId | undefined {
  const [, time, ownerKey] = ID.exec(text) ?? [];
  return time && ownerKey ? { text, time: parseInt(time, 16), ownerKey } : undefined;
}

export function timeOf(id: string): number {
  return parseInt(id.slice(0, 12), 16);
}

/** In UTC. */
export function dayOf(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}
