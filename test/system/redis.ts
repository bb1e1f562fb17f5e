import { Redis } from 'ioredis';
import { freePort, type Later, newFolder, start, stop } from './programs.ts';

/** A real Redis that keeps nothing on disk. `restart` brings an empty one up on the same port. */
export async function startRedis(later: Later, moreArgs: string[] = []) {
  const port = await freePort();
  const args = ['--bind', '127.0.0.1', '--port', String(port), '--save', '', '--dir', newFolder(later)];
  const url = `redis://127.0.0.1:${port}`;
  let server: ReturnType<typeof start>;
  const redis = {
    url,
    async restart() {
      server = start('redis-server', [...args, ...moreArgs]);
      await server.said(/Ready to accept connections/);
    },
    kill: () => stop(server),
    freeze: () => server.child.kill('SIGSTOP'),
    thaw: () => server.child.kill('SIGCONT'),
    /** Lends `work` a connection of the test's own. */
    async inspect<T>(work: (client: Redis) => Promise<T>) {
      const client = new Redis(url);
      try {
        return await work(client);
      } finally {
        client.disconnect();
      }
    },
  };
  later(redis.kill);
  await redis.restart();
  return redis;
}
