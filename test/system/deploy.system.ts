import assert from 'node:assert/strict';
import { once } from 'node:events';
import { chmodSync, chownSync, cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { Agent, createServer } from 'node:https';
import { join } from 'node:path';
import { deployed } from '../support/deployed.ts';
import { declarations } from '../../lib/server/config/declarations.ts';
import { MAX_QUEUED_MS } from '../../lib/server/questions/question.ts';
import { selfSigned } from '../client/certificate.ts';
import { replyTo, startBackend } from '../support/backend.ts';
import { SECRET } from '../support/tokens.ts';
import { search, send } from '../support/wire.ts';
import { buildImage } from './image.ts';
import { layOutNginx } from './nginx.ts';
import { freePort, newFolder, ROOT, run, start, stop, useLater } from './programs.ts';

const MIB = 1024 * 1024;
const LIMIT_MIB = 512;
const GRACE_S = Number(declarations.SHUTDOWN_GRACE_MS.default) / 1000;
const UNIT = 'ai-regulations-mcp@.service';

const shipped = (name) => readFileSync(join(ROOT, 'deploy', name), 'utf8');
const unknownAmong = (names) => names.filter((name) => !(name in declarations));

describe('deploy/', () => {
  const later = useLater();

  describe('compose.yaml', () => {
    async function resolved(profile, edit = (text) => text) {
      const folder = join(newFolder(later), 'deploy');
      cpSync(join(ROOT, 'deploy'), folder, { recursive: true });
      const example = edit(shipped('compose.env.example'));
      writeFileSync(join(folder, '.env'), example.replace('PROFILES=single', `PROFILES=${profile}`));
      const { stdout, stderr } = await run('docker-compose', ['config', '--format', 'json'], {
        cwd: folder,
        env: { PATH: process.env.PATH, HOME: folder },
      });
      assert.equal(stderr, '');
      return JSON.parse(stdout);
    }

    function assertIsSidecar(service) {
      assert.deepEqual([service.read_only, Number(service.mem_limit)], [true, LIMIT_MIB * MIB]);
      const [, minutes, seconds] = /^(\d+)m(\d+)s$/.exec(service.stop_grace_period)!;
      assert.ok(60 * Number(minutes) + Number(seconds) > GRACE_S);
      assert.ok('backend' in service.networks);
      assert.equal(service.environment.JWT_SECRET_FILE, service.secrets[0].target);
      assert.deepEqual(unknownAmong(Object.keys(service.environment)), [
        'BACKEND_NETWORK',
        'COMPOSE_PROFILES',
      ]);
      for (const { host_ip } of service.ports) assert.equal(host_ip, '127.0.0.1');
    }

    it("runs one sidecar on the backend's network", async () => {
      const { services, networks } = await resolved('single');
      assert.deepEqual(Object.keys(services), ['sidecar']);
      assertIsSidecar(services.sidecar);
      assert.equal(services.sidecar.environment.REDIS_URL, undefined);
      assert.deepEqual([networks.backend.name, networks.backend.external], ['backend_default', true]);
    });

    const withEveryOption = (text) => text.replace(/^#(?=[A-Z_]+=)/gm, '');

    for (const profile of ['single', 'replicas']) {
      it(`keeps no records in ${profile} until asked, and then in one volume`, async () => {
        const sidecarsOf = ({ services }) => Object.values<any>(services).filter(({ build }) => build);
        for (const { environment } of sidecarsOf(await resolved(profile)))
          assert.equal(environment.RECORDS_DIR, undefined);
        const mounted = sidecarsOf(await resolved(profile, withEveryOption)).map(
          ({ environment, volumes }) =>
            volumes.find(({ target }) => target === environment.RECORDS_DIR).source,
        );
        assert.deepEqual(new Set(mounted), new Set(['records']));
      });
    }

    it("lets a single sidecar trust the gateway that the host's nginx comes from, and replicas their own nginx", async () => {
      const { sidecar } = (await resolved('single', withEveryOption)).services;
      assert.match(sidecar.environment.TRUSTED_PROXIES, /^172\.\d+\.0\.1$/);
      const { nginx, 'sidecar-1': replica } = (await resolved('replicas', withEveryOption)).services;
      assert.equal(replica.environment.TRUSTED_PROXIES, nginx.networks.replicas.ipv4_address);
    });

    it('gives nginx the rights to read a private key that root does not own', async () => {
      const { cap_add } = (await resolved('replicas')).services.nginx;
      const checkWith = async (rights) => {
        const { args, keyFile } = await layOutNginx(later, [await freePort()]);
        chmodSync(keyFile, 0o600);
        chownSync(keyFile, 1000, 1000);
        const only = ['-all', ...rights.map((right) => `+${right.toLowerCase()}`)].join();
        return run('setpriv', ['--inh-caps=-all', `--bounding-set=${only}`, 'nginx', '-t', ...args]);
      };
      await checkWith(cap_add);
      await assert.rejects(
        checkWith(cap_add.filter((right) => right !== 'DAC_OVERRIDE')),
        /key\.pem.*Permission denied/,
      );
    });

    it('wires two replicas to nginx and Redis', async () => {
      const { nginx, redis, ...replicas } = (await resolved('replicas')).services;
      const addressOf = (service) => service.networks.replicas.ipv4_address;
      assert.deepEqual(Object.keys(replicas), ['sidecar-1', 'sidecar-2']);
      for (const [name, replica] of Object.entries<any>(replicas)) {
        assertIsSidecar(replica);
        const { REDIS_URL, TRUSTED_PROXIES, MCP_PORT } = replica.environment;
        assert.deepEqual([new URL(REDIS_URL).hostname, TRUSTED_PROXIES], [redis, nginx].map(addressOf));
        assert.ok(nginx.extra_hosts.includes(`${name}=${addressOf(replica)}`));
        assert.ok(shipped('nginx/replicas-compose.conf').includes(`server ${name}:${MCP_PORT} max_fails=0;`));
      }
      assert.deepEqual([redis.ports, Object.keys(redis.networks)], [undefined, ['replicas']]);
      const files = nginx.volumes.filter(({ source }) => source.endsWith('.conf'));
      assert.deepEqual(
        files.map(({ source }) => existsSync(source)),
        [true, true],
      );

      const [program, ...args] = redis.command;
      const local = ['--bind', '127.0.0.1', '--port', String(await freePort()), '--dir', newFolder(later)];
      const server = start(program, [...args, ...local]);
      later(() => stop(server));
      await server.said(/Ready to accept connections/);
    });
  });

  describe('nginx/', () => {
    for (const file of ['replicas.conf', 'replicas-compose.conf']) {
      it(`passes nginx -t with ${file}`, async () => {
        const { args } = await layOutNginx(later, [await freePort(), await freePort()], file);
        assert.doesNotMatch((await run('nginx', ['-t', ...args])).stderr, /\[warn\]/);
      });
    }

    it('waits longer than the sidecar does', () => {
      const [, seconds] = /proxy_read_timeout (\d+)s;/.exec(shipped('nginx/ai-regulations.conf'))!;
      assert.ok(1000 * Number(seconds) > MAX_QUEUED_MS + Number(declarations.BACKEND_TIMEOUT_MS.default));
    });
  });

  describe(UNIT, () => {
    function analyze(...args) {
      const path = join(newFolder(later), UNIT.replace('@', '@8001'));
      writeFileSync(path, shipped(UNIT));
      return run('systemd-analyze', [...args, path]);
    }

    it('passes systemd-analyze verify, which only warns of a misspelt line', async () => {
      assert.doesNotMatch((await analyze('verify')).stderr, /ai-regulations/);
    });

    it('has an exposure of at most 2 in 10', () => analyze('security', '--offline=true', '--threshold=20'));

    it("waits out the grace time, and has the image's memory settings", () => {
      const unit = shipped(UNIT);
      assert.ok(Number(/^TimeoutStopSec=(\d+)$/m.exec(unit)![1]) > GRACE_S);
      const { env } = deployed();
      for (const [name, value] of Object.entries(env)) assert.ok(unit.includes(`"${name}=${value}"`), name);
      assert.ok(unit.includes(`MemoryMax=${LIMIT_MIB}M`));
      const names = [...unit.matchAll(/[= "]([A-Z_]+)=/g)].map(([, name]) => name);
      assert.deepEqual(unknownAmong(names), Object.keys(env));
    });
  });

  describe('kubernetes-patch.yaml', () => {
    const backend = { name: 'backend', image: 'backend:1', readinessProbe: { tcpSocket: { port: 8000 } } };
    const volume = { name: 'models', emptyDir: {} };
    const named = (list, name) => list.find((item) => item.name === name);

    async function podAfter(...patches) {
      const folder = newFolder(later);
      let deployment = JSON.stringify({
        apiVersion: 'apps/v1',
        kind: 'Deployment',
        metadata: { name: 'backend' },
        spec: { template: { spec: { containers: [backend], volumes: [volume] } } },
      });
      // --local needs no cluster. One is named all the same, so that kubectl can never fall back on a real one.
      const nowhere = await startBackend();
      later(nowhere.stop);
      for (const name of patches) {
        writeFileSync(join(folder, 'backend.json'), deployment);
        const patch = ['--patch-file', join(ROOT, 'deploy', name)];
        const { stdout } = await run(
          'kubectl',
          ['patch', '--local', '--server', nowhere.url, '-f', 'backend.json', ...patch, '-o', 'json'],
          { cwd: folder, env: { PATH: process.env.PATH, HOME: folder } },
        );
        deployment = stdout;
      }
      return JSON.parse(deployment).spec.template.spec;
    }

    it('takes a second patch that keeps records on a claimed volume', async () => {
      const pod = await podAfter('kubernetes-patch.yaml', 'kubernetes-records-patch.yaml');
      const { env, volumeMounts, image } = named(pod.containers, 'ai-regulations-mcp');
      const mount = volumeMounts.find(({ mountPath }) => mountPath === named(env, 'RECORDS_DIR').value);
      assert.ok(image && named(env, 'BACKEND_URL') && !mount.readOnly);
      assert.ok(named(pod.volumes, mount.name).persistentVolumeClaim);
      assert.deepEqual(named(pod.containers, 'backend'), backend);
    });

    it("joins the backend's pod, changes nothing of the backend, and probes /healthz only", async () => {
      const pod = await podAfter('kubernetes-patch.yaml');
      assert.deepEqual([named(pod.containers, 'backend'), named(pod.volumes, 'models')], [backend, volume]);
      assert.ok(pod.terminationGracePeriodSeconds > GRACE_S);
      const sidecar = named(pod.containers, 'ai-regulations-mcp');
      assert.deepEqual(
        Object.keys(sidecar).filter((key) => key.endsWith('Probe')),
        ['livenessProbe'],
      );
      assert.equal(sidecar.resources.limits.memory, `${LIMIT_MIB}Mi`);
      assert.equal(sidecar.livenessProbe.httpGet.path, '/healthz');
      assert.ok(named(pod.volumes, sidecar.volumeMounts[0].name).secret);
      assert.deepEqual(unknownAmong(sidecar.env.map(({ name }) => name)), []);
    });
  });

  describe("the Dockerfile's steps", function () {
    this.timeout(600_000);
    const atTheEnd = useLater(after);
    let image;
    before(async () => {
      assert.equal(process.getuid!(), 0, "Run this as root: it switches to the image's user.");
      image = await buildImage(atTheEnd);
    });

    /** Runs the image's command as its user, who can write to none of its files but the audit and records folders. */
    async function startContainer(settings, files = {}) {
      const mounts = newFolder(later);
      chmodSync(mounts, 0o755);
      const env = { PATH: process.env.PATH, ...image.env, ...settings };
      for (const [name, text] of Object.entries<string>({ JWT_SECRET_FILE: `${SECRET}\n`, ...files }))
        writeFileSync((env[name] = join(mounts, name)), text);
      Object.assign(env, { MCP_HOST: '127.0.0.1', MCP_PORT: String(await freePort()) });
      const exec = ([command, ...args]) =>
        start(command, args, { cwd: image.folder, uid: image.uid, gid: image.gid, env });
      const main = exec([...image.entrypoint, ...image.cmd] as any);
      later(() => stop(main));
      const [, url] = await main.said(/"url":"([^"]+)"/);
      return { main, url, health: async () => (await exec(image.healthcheck).exited).code };
    }

    async function backendForTest() {
      const backend = await startBackend();
      later(backend.stop);
      return backend;
    }

    it('leave no build tool and no source in the image', () => {
      for (const path of ['lib', 'node_modules/typescript', 'node_modules/mocha', 'node_modules/esbuild'])
        assert.equal(existsSync(join(image.folder, path)), false, path);
    });

    it('serve without root, stay healthy without the backend, and stop cleanly', async () => {
      const backend = await backendForTest();
      const { main, url, health } = await startContainer({ BACKEND_URL: backend.url, AUDIT_LOG: 'audit/a' });
      assert.match(readFileSync(`/proc/${main.child.pid}/status`, 'utf8'), /^Uid:\s+[1-9]/m);
      assert.equal((await search(url, '国六')).structuredContent.answer, '国六 [1]');
      assert.match(readFileSync(join(image.folder, 'audit/a'), 'utf8'), /"answered"/);
      for (const path of ['/', '/downloads/ai-regulations.mcpb'])
        assert.equal((await send(new URL(path, url), { method: 'GET' })).status, 200, path);

      await backend.stop();
      assert.equal(await health(), 0);
      assert.equal((await stop(main, 'SIGTERM')).code, 0);
      assert.equal(await health(), 1);
    });

    it('serve TLS, in front of a backend that has a company CA', async () => {
      const [ours, theirs] = [selfSigned(), selfSigned()];
      const backend = createServer(theirs, (_, res) =>
        res.end(JSON.stringify(replyTo({ query: '国六', top_k: 1 }))),
      );
      await once(backend.listen(0, '127.0.0.1'), 'listening');
      later(() => backend.close());
      const { url, health } = await startContainer(
        { BACKEND_URL: `https://127.0.0.1:${(backend.address() as any).port}` },
        { TLS_CERT_FILE: ours.cert, TLS_KEY_FILE: ours.key, BACKEND_CA_FILE: theirs.cert },
      );
      assert.match(url, /^https:/);
      assert.equal(
        (await search(url, '国六', { agent: new Agent({ ca: ours.cert }) })).structuredContent.answer,
        '国六 [1]',
      );
      assert.equal(await health(), 0);
    });
  });
});
