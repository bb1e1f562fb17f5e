import { startBackend } from '../support/backend.ts';
import { SECRET, tokenFor } from '../support/tokens.ts';
import { rpc, send, until } from '../support/wire.ts';
import { startNginx } from './nginx.ts';
import { freePort, type Later, ROOT, start, stop } from './programs.ts';
import { startRedis } from './redis.ts';

const SERVE = ['dist/cli/main.js', 'serve', '--config', '/dev/null'];

/** Two `serve` processes on Redis, behind nginx with the shipped config, in front of a scriptable backend. */
export async function startCluster(later: Later, settings = {}) {
  const backend = await startBackend();
  later(backend.stop);
  const redis = await startRedis(later);
  const env = {
    BACKEND_URL: backend.url,
    JWT_SECRET: SECRET,
    REDIS_URL: redis.url,
    METRICS_PORT: '0',
    TRUSTED_PROXIES: '127.0.0.1',
    ...settings,
  };
  const replicas = [await newReplica(later, env), await newReplica(later, env)];
  await Promise.all(replicas.map((replica) => replica.start()));
  const { origin, agent } = await startNginx(
    later,
    replicas.map(({ port }) => port),
  );
  const url = `${origin}/mcp/`;

  /** The options of `send` for a new caller whom nginx sends to `replica`. */
  async function callerOf(replica) {
    for (let tries = 0; tries < 100; tries++) {
      const options = { token: tokenFor(crypto.randomUUID()), agent };
      const body = rpc('tools/call', { name: 'read_source' });
      if ((await servedBy(await send(url, { ...options, body }))) === replica) return options;
    }
    throw new Error('nginx sent no caller to this replica.');
  }

  /** The replica whose audit log has this reply's request. */
  async function servedBy({ headers }) {
    const find = () => replicas.find((replica) => replica.log().includes(headers['x-request-id']));
    await until(find);
    return find();
  }

  return { backend, redis, replicas, origin, url, agent, callerOf, servedBy };
}

async function newReplica(later: Later, env) {
  const port = await freePort();
  let serve, metricsPort;
  later(() => serve && stop(serve));
  const replica = {
    port,
    url: `http://127.0.0.1:${port}/mcp/`,
    async start({ shared = true } = {}) {
      serve = start(process.execPath, SERVE, { cwd: ROOT, env: { ...env, MCP_PORT: String(port) } });
      metricsPort = (await serve.said(/"metrics_port":(\d+)/))[1];
      await replica.sharing(shared);
    },
    /** Sends SIGTERM, and resolves once the replica refuses new questions. */
    async drain() {
      serve.child.kill('SIGTERM');
      await until(() => serve.stderr.includes('"msg":"stopping'));
    },
    kill: () => stop(serve),
    exitCode: async () => (await serve.exited).code,
    log: (): string => serve.stderr,
    sharing: (up) => replica.shows(`ai_regulations_redis_up ${Number(up)}`),
    /** Waits until its metrics have this line. */
    async shows(line) {
      const metrics = async () => (await fetch(`http://127.0.0.1:${metricsPort}/metrics`)).text();
      await until(async () => (await metrics()).includes(`\n${line}\n`));
    },
  };
  return replica;
}
