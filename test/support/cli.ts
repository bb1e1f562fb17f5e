import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { until } from './wire.ts';

const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

/** Starts the built command line, with only the given environment. */
export function startCli(args, { env = {}, cwd = tmpdir(), nodeArgs = [] }: any = {}) {
  const child = spawn(process.execPath, [...nodeArgs, MAIN, ...args], {
    cwd,
    env: { PATH: process.env.PATH, SystemRoot: process.env.SystemRoot, ...env },
  });
  const cli: any = { child, stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (chunk) => (cli.stdout += chunk));
  child.stderr.setEncoding('utf8').on('data', (chunk) => (cli.stderr += chunk));
  cli.exited = once(child, 'close').then(([code]) => ({ code, stdout: cli.stdout, stderr: cli.stderr }));
  return cli;
}

export const runCli = (args, options?) => startCli(args, options).exited;

/** Starts `serve`, and resolves once it listens. */
export async function startServe(env, { args = [], ...options }: any = {}) {
  const cli = startCli(['serve', ...args], { env: { MCP_PORT: '0', ...env }, ...options });
  const listening = () => /^.*"msg":"listening".*$/m.exec(cli.stderr)?.[0];
  await until(() => listening() ?? cli.child.exitCode !== null);
  if (!listening()) throw new Error(`serve did not start: ${cli.stderr}`);
  const { url, metrics_port } = JSON.parse(listening()!);
  return Object.assign(cli, { url, metricsPort: metrics_port });
}

/** For a `describe`: `folder.path` is a new empty folder in each test. */
export function useFolder() {
  const folder = { path: '', file: (name) => join(folder.path, name) };
  beforeEach(() => void (folder.path = mkdtempSync(join(tmpdir(), 'ai-regulations-'))));
  afterEach(() => rmSync(folder.path, { recursive: true, force: true }));
  return folder;
}
