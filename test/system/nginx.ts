import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { Agent } from 'node:https';
import { join } from 'node:path';
import { selfSigned } from '../client/certificate.ts';
import { freePort, type Later, newFolder, ROOT, start, stop } from './programs.ts';

const shipped = (name) => readFileSync(join(ROOT, 'deploy/nginx', name), 'utf8');

/** Lays the shipped files out as /etc/nginx would hold them. Only the addresses change, to loopback ones. */
export async function layOutNginx(later: Later, replicaPorts: number[], replicasFile = 'replicas.conf') {
  const folder = newFolder(later);
  const write = (name, text) => writeFileSync(join(folder, name), text);
  const port = await freePort();
  const { cert, key } = selfSigned();
  mkdirSync(join(folder, 'ai-regulations/tls'), { recursive: true });
  write('ai-regulations/tls/cert.pem', cert);
  write('ai-regulations/tls/key.pem', key);

  const servers = [...shipped(replicasFile).matchAll(/^server [^\s;]+(.*)$/gm)];
  write(
    'ai-regulations/replicas.conf',
    replicaPorts.map((replica, i) => `server 127.0.0.1:${replica}${servers[i][1]}\n`).join(''),
  );
  const site = shipped('ai-regulations.conf');
  assert.deepEqual(site.match(/^ *listen \S+/gm), ['    listen 443']);
  write('site.conf', site.replace('listen 443', `listen 127.0.0.1:${port}`));
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (kind) => `${kind}_temp_path ${kind};`,
  );
  write(
    'nginx.conf',
    `daemon off; pid nginx.pid; error_log stderr notice; events {}
     http { access_log off; ${temporary.join(' ')} include site.conf; }`,
  );
  const keyFile = join(folder, 'ai-regulations/tls/key.pem');
  return { args: ['-p', folder, '-c', join(folder, 'nginx.conf')], port, cert, keyFile };
}

export async function startNginx(later: Later, replicaPorts: number[]) {
  const { args, port, cert } = await layOutNginx(later, replicaPorts);
  const nginx = start('nginx', args);
  // Not SIGKILL, which would leave its worker behind.
  later(() => stop(nginx, 'SIGTERM'));
  await nginx.said(/start worker process \d/);
  return { origin: `https://127.0.0.1:${port}`, agent: new Agent({ ca: cert }) };
}
