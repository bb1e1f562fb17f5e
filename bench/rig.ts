// What is measured: the built `serve`, as deploy/ runs it and with every feature on, in front of a scripted backend.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { join } from 'node:path';
import { declarations } from '../lib/server/config/declarations.ts';
import { startBackend } from '../test/support/backend.ts';
import { deployed } from '../test/support/deployed.ts';
import { SECRET, tokenFor } from '../test/support/tokens.ts';
import { callTool, send, textOf, until } from '../test/support/wire.ts';
import { type Later, newFolder, ROOT, start, stop } from '../test/system/programs.ts';
import { atOnce } from './measure.ts';
import { replyOf } from './texts.ts';

export const MAIN = join(ROOT, 'dist/cli/main.js');
export const MAX_REPLY_BYTES = Number(declarations.BACKEND_MAX_BYTES.default);
export const SLOTS = Number(declarations.BACKEND_CONCURRENCY.default);
export const QUEUE = Number(declarations.BACKEND_QUEUE.default);

let questions = 0;
/** No two are the same, so none is served by another's answer. Its first word picks the backend's reply. */
export const newQuestion = (kind = 'ordinary'): string =>
  `${kind} 企业有哪些时限要求？（工单 ${questions++}）`;

/** Answers at once. `replies` holds a body for each kind of question but the ordinary one. */
export async function launchBackend(later: Later, replies: Record<string, Buffer> = {}, port = 0) {
  const backend = await startBackend(port);
  later(backend.stop);
  backend.answer = backend.routes['/search'] = ({ query }: { query: string }, res: ServerResponse) => {
    const body = replies[query.split(' ')[0]!];
    return body ? void res.end(body) : replyOf(query);
  };
  return backend;
}

export type Sidecar = Awaited<ReturnType<typeof launchSidecar>>;

export async function launchSidecar(later: Later, backend: { url: string }, settings = {}) {
  const env = {
    ...deployed().env,
    BACKEND_URL: backend.url,
    BACKEND_SEARCH_PATH: '/search',
    BACKEND_DOCUMENTS_PATH: '/documents',
    JWT_SECRET: SECRET,
    MCP_PORT: '0',
    METRICS_PORT: '0',
    AUDIT_LOG: 'audit.jsonl',
    RECORDS_DIR: 'records',
    RECORDS_AUDITOR_ROLES: 'auditor',
    EVIDENCE_CARD: 'true',
    RATE_LIMIT_PER_MINUTE: '0',
    ...settings,
  };
  const serve = start(process.execPath, [MAIN, 'serve'], { cwd: newFolder(later), env });
  later(() => stop(serve));
  const { url, metrics_port } = JSON.parse((await serve.said(/^.*"msg":"listening".*$/m))[0]);
  const metrics = async () => (await fetch(`http://127.0.0.1:${metrics_port}/metrics`)).text();

  /** A call that fails could look fast, so it fails the benchmark. */
  async function call(token: string, name: string, args: object) {
    const result = await callTool(url, name, args, { token });
    assert.ok(result && !result.isError, `${name} failed: ${result && textOf(result)}\n${serve.stderr}`);
    return result;
  }

  return {
    url: url as string,
    call,
    async search(token: string, query = newQuestion()) {
      const { structuredContent } = await call(token, 'search_regulations', { query });
      assert.ok(
        structuredContent.sources.length > 0 && structuredContent.record_id,
        'A search is not whole.',
      );
      return structuredContent;
    },
    async get(token: string, path: string) {
      const reply = await send(new URL(path, url), { method: 'GET', token });
      assert.equal(reply.status, 200, `${path}: ${reply.raw.slice(0, 300)}`);
      return reply.json;
    },
    untilQueueIsFull: () => until(async () => (await metrics()).includes(`_queue_depth ${QUEUE}\n`), 60_000),
    /** Needs LOG_LEVEL=debug. */
    untilIndexed: () => serve.said(/the records are indexed/, 600_000),
    /** Checks that crashed, or passed their time or memory limit. */
    lostChecks: (): number => serve.stderr.split('"a check was lost"').length - 1,
    peakMib: () =>
      Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${serve.child.pid}/status`, 'utf8'))![1]) / 1024,
    stop: () => stop(serve, 'SIGTERM'),
    kill: () => stop(serve),
  };
}

/** Takes every slot and every place in the queue, each for another caller, while the backend holds its answers. */
export async function fillQueue<T>(sidecar: Sidecar, backend: any, ask: (token: string) => Promise<T>) {
  const release: () => void = backend.hold();
  const results = atOnce(SLOTS + QUEUE, (i) => ask(tokenFor(`queued-${i}`)));
  await Promise.race([sidecar.untilQueueIsFull(), results]);
  return { release, results };
}

/** The backend's reply that holds the longest draft that `check_draft` takes, with nearly the most passages. */
export const DRAFT_REPLY = replyOf('draft', 75_000, 20_000);

/** Gets the passages for `DRAFT_REPLY`, and returns a function that checks it. The backend must know the kind `draft`. */
export async function largestDraft(sidecar: Sidecar, token: string) {
  const { sources } = await sidecar.search(token, newQuestion('draft'));
  const args = { draft: DRAFT_REPLY.answer, uris: sources.map(({ uri }: any) => uri) };
  return () => sidecar.call(token, 'check_draft', args);
}

export const bodyOf = (reply: object): Buffer => Buffer.from(JSON.stringify(reply));
