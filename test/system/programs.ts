// Other people's programs, run to their end or as servers on loopback.
import { spawn, type SpawnOptions } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { until } from '../support/wire.ts';

export const ROOT = join(import.meta.dirname, '../..');

export type Later = (undo: () => unknown) => void;

/** For a `describe`: `later(undo)` runs `undo` in `hook`, the newest first. */
export function useLater(hook: (undoAll: () => Promise<void>) => void = afterEach): Later {
  const undos: (() => unknown)[] = [];
  hook(async () => {
    for (const undo of undos.splice(0).reverse()) await undo();
  });
  return (undo) => void undos.push(undo);
}

export function newFolder(later: Later) {
  const path = mkdtempSync(join(tmpdir(), 'ai-regulations-'));
  later(() => rmSync(path, { recursive: true, force: true }));
  return path;
}

export function start(command: string, args: string[], options: SpawnOptions = {}) {
  const child = spawn(command, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  const program: any = { child, stdout: '', stderr: '', ended: false };
  child.stdout.setEncoding('utf8').on('data', (chunk) => (program.stdout += chunk));
  child.stderr.setEncoding('utf8').on('data', (chunk) => (program.stderr += chunk));
  child.on('error', ({ message }) => (program.stderr += `${message}. .ci/run shows how to install it.`));
  program.exited = new Promise((resolve) =>
    child.on('close', (code) => {
      program.ended = true;
      resolve({ code, stdout: program.stdout, stderr: program.stderr });
    }),
  );
  /** Resolves to the first match in its output, and fails if it ends without one. */
  program.said = async (pattern: RegExp, limitMs = 60_000) => {
    const match = () => pattern.exec(program.stdout + program.stderr);
    await until(() => match() ?? program.ended, limitMs);
    if (!match()) throw new Error(`${command} ended without ${pattern}:\n${program.stdout}${program.stderr}`);
    return match();
  };
  return program;
}

export function stop({ child, exited }: any, signal = 'SIGKILL') {
  child.kill(signal);
  return exited;
}

/** Runs a program to its end, and fails with its output unless the exit code is 0. */
export async function run(command: string, args: string[], options?: SpawnOptions) {
  const { code, stdout, stderr } = await start(command, args, options).exited;
  if (code !== 0) throw new Error(`${command} ${args.join(' ')} ended with ${code}:\n${stdout}${stderr}`);
  return { stdout, stderr };
}

const given = new Set();

/** A port below the range that the kernel hands out, so that it stays free while its server restarts. */
export async function freePort() {
  for (let tries = 0; tries < 100; tries++) {
    const port = randomInt(20_000, 32_000);
    if (given.has(port)) continue;
    given.add(port);
    const server = createServer().listen(port, '127.0.0.1');
    try {
      await once(server, 'listening');
    } catch {
      continue;
    }
    await once(server.close(), 'close');
    return port;
  }
  throw new Error('Found no free port.');
}
