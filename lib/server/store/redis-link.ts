import { once } from 'node:events';
import { isIP } from 'node:net';
import { Redis } from 'ioredis';
import type { Log } from '../telemetry/log.ts';
import { CONNECTION_CLOSED, describeFault, isRefusal, NoReply, type RedisFault } from './redis-fault.ts';

/** Starts every key. The version is that of the values' formats. */
export const KEY_PREFIX = 'ai-regulations:v1';

// The most that a call waits for a Redis that has just hung. Later calls do not wait at all.
const COMMAND_TIMEOUT_MS = 250;
const CONNECT_TIMEOUT_MS = 2000;
const PING_EVERY_MS = 1000;

// A script that writes, as our real work does. A full or read-only Redis still answers PING.
const PROBE = `return redis.call('SET', KEYS[1], '1', 'PX', ${PING_EVERY_MS})`;

/** A connection that is either up or skipped, so that Redis can never hold up a search. */
export interface RedisLink {
  client: Redis;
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
  const { protocol, hostname } = new URL(url);
  const isName = isIP(hostname.replace(/^\[|\]$/g, '')) === 0;
  const client = new Redis(url, {
    // ioredis sends no server name by itself, and hosted Redis picks its certificate by it. An address is no name.
    ...(protocol === 'rediss:' && isName && { tls: { servername: hostname } }),
    enableOfflineQueue: false,
    // Our own check says more, and this one needs a user who may run INFO.
    enableReadyCheck: false,
    autoResendUnfulfilledCommands: false,
    maxRetriesPerRequest: 0,
    connectTimeout: CONNECT_TIMEOUT_MS,
    // Replaces a connection that died silently.
    socketTimeout: 5 * PING_EVERY_MS,
    disconnectTimeout: COMMAND_TIMEOUT_MS,
    retryStrategy: (attempts) => Math.min(attempts * 100, 1000),
  });

  let up: boolean | undefined;
  /** The causes that were logged since the link last came up. */
  const logged = new Set<string>();

  function warnOnce(fault: RedisFault, message: string): void {
    if (!logged.has(fault.cause)) log.warn({ ...fault, database: client.options.db }, message);
    logged.add(fault.cause);
  }

  function markUp(): void {
    if (up) return;
    up = true;
    logged.clear();
    log.info('Redis is connected; kept answers, citations and rate limits are shared');
    onChange(true);
  }

  function markDown(fault: RedisFault): void {
    warnOnce(fault, 'Redis is unavailable; searches go on from memory, unshared');
    if (up === false) return;
    up = false;
    onChange(false);
  }

  /** The only way up, so every new connection passes it before it is used. */
  async function check(): Promise<void> {
    if (client.status !== 'ready') return;
    try {
      // If Redis refuses the database, ioredis carries on in database 0, which may be another deployment's.
      // It reads `?db=abc` as NaN, which Redis must get the chance to refuse too.
      const { db = 0 } = client.options;
      if (db !== 0) await inTime(client.select(db));
      await inTime(client.eval(PROBE, 1, `${KEY_PREFIX}:probe`));
      markUp();
    } catch (error) {
      markDown(describeFault(error));
    }
  }

  const onClose = (): void => {
    if (up) markDown(CONNECTION_CLOSED);
  };
  client.on('error', (error) => markDown(describeFault(error)));
  client.on('close', onClose);
  await once(client, 'ready', { signal: AbortSignal.timeout(CONNECT_TIMEOUT_MS) }).then(check, () => {
    // Any error has been logged by now.
    if (up === undefined) markDown(describeFault(new NoReply()));
  });
  const checker = setInterval(() => void check(), PING_EVERY_MS).unref();

  return {
    client,
    async attempt(work) {
      try {
        return up ? await inTime(work()) : undefined;
      } catch (error) {
        // A Redis that refuses one command holds nothing up, and would pass the next check: the link stays up.
        if (isRefusal(error))
          warnOnce(describeFault(error), 'Redis refuses a command; what needs it is not shared');
        else markDown(describeFault(error));
        return undefined;
      }
    },
    async close() {
      clearInterval(checker);
      client.off('close', onClose);
      // QUIT is answered after every earlier write.
      if (up) await inTime(client.quit()).catch(() => undefined);
      client.disconnect();
    },
  };
}

/** Not ioredis's commandTimeout, which after a pause of this process fires before the waiting reply is read. */
function inTime<T>(reply: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => reject(new NoReply());
    const timer = setTimeout(() => setImmediate(giveUp), COMMAND_TIMEOUT_MS);
    void reply.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
