import { randomUUID } from 'node:crypto';
import type { Query } from '../backend/ask.ts';
import type { Reply } from '../../evidence/index.ts';

/** Made once, when the backend's reply lands. Every call that collects the reply sees the same, on any replica. */
export interface Origin {
  /** A random UUID. */
  id: string;
  /** ISO 8601, in UTC. */
  answeredAt: string;
  /** As it was sent to the backend. A call that joined may have spelt it differently. */
  question: string;
  topK: number;
}

export interface Answer extends Reply {
  origin: Origin;
}

export function toAnswer(reply: Reply, { query, topK }: Query): Answer {
  const origin = { id: randomUUID(), answeredAt: new Date().toISOString(), question: query, topK };
  return { ...reply, origin };
}
