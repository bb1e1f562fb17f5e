import { once } from 'node:events';
import { Redis } from 'ioredis';
import { errorCode, errorMessage } from '../../errors.ts';
import type { Log } from '../telemetry/log.ts';

/** Starts every key. The version is that of the values' formats. */
export const KEY_PREFIX = 'ai-regulations:v1';

// The most that a call waits for a Redis that has just hung. Later calls do not wait at all.
const COMMAND_TIMEOUT_MS = 250;
const CONNECT_TIMEOUT_MS = 2000;
const PING_EVERY_MS = 1000;

/** A connection that is either up or skipped, so that Redis can never hold up a search. */
export interface RedisLink {
  client: Redis;
  readonly up: boolean;
  /** Runs `work` if the link is up. Undefined if it is not, or if `work` fails. */
  attempt<T>(work: () => Promise<T>): Promise<T | undefined>;
  close(): Promise<void>;
}

/** `onChange` hears each change between up and down. */
export async function connectRedis(
  url: string,
  log: Log,
  onChange: (up: boolean) => void,
): Promise<RedisLink> {
  const client = new Redis(url, {
    enableOfflineQueue: false,
    autoResendUnfulfilledCommands: false,
    maxRetriesPerRequest: 0,
    connectTimeout: CONNECT_TIMEOUT_MS,
    // Replaces a connection that died silently.
    socketTimeout: 5 * PING_EVERY_MS,
    disconnectTimeout: COMMAND_TIMEOUT_MS,
    retryStrategy: (attempts) => Math.min(attempts * 100, 1000),
  });

  let up: boolean | undefined;
  const report = (nowUp: boolean, error?: unknown): void => {
    if (nowUp === up) return;
    up = nowUp;
    if (up) log.info('Redis is connected; kept answers, citations and rate limits are shared');
    else log.warn({ cause: causeOf(error) }, 'Redis is unavailable; searches go on from memory, unshared');
    onChange(up);
  };
  // A write, since a full or read-only Redis still answers PING.
  const check = (): Promise<void> =>
    inTime(client.set(`${KEY_PREFIX}:probe`, '1', 'PX', PING_EVERY_MS)).then(
      () => report(true),
      (error: unknown) => report(false, error),
    );

  client.on('error', (error) => report(false, error));
  await once(client, 'ready', { signal: AbortSignal.timeout(CONNECT_TIMEOUT_MS) }).then(
    check,
    (error: unknown) => report(false, error),
  );
  const checker = setInterval(() => void check(), PING_EVERY_MS).unref();

  return {
    client,
    get up() {
      return up === true;
    },
    async attempt(work) {
      try {
        return up ? await inTime(work()) : undefined;
      } catch (error) {
        report(false, error);
        return undefined;
      }
    },
    async close() {
      clearInterval(checker);
      // QUIT is answered after every earlier write.
      if (up) await inTime(client.quit()).catch(() => undefined);
      client.disconnect();
    },
  };
}

/** Not ioredis's commandTimeout, which after a pause of this process fires before the waiting reply is read. */
function inTime<T>(reply: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => reject(new Error('Command timed out'));
    const timer = setTimeout(() => setImmediate(giveUp), COMMAND_TIMEOUT_MS);
    void reply.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

// The first words only: an error of Redis can quote a command's arguments.
function causeOf(error: unknown): string {
  return (
    errorCode(error) ??
    errorMessage(error)
      .replace(/['`"].*/s, '')
      .slice(0, 100)
  );
}
