import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { startStack } from '../support/stack.ts';
import { tokenFor } from '../support/tokens.ts';
import { newFolder, run, start, useLater } from './programs.ts';

const IN_BOTH = ['tools-list', 'prompts-list', 'resources-list', 'dns-rebinding-protection'];
const SCENARIOS = {
  '2025-11-25': ['server-initialize', 'ping', ...IN_BOTH],
  '2026-07-28': ['server-stateless', 'http-header-validation', 'caching', ...IN_BOTH],
};

// Every check that does not pass, by scenario, with the reason that the suite must give. See docs/contributing.md.
const SKIPS = {
  'server-initialize': { 'server-session-id-visible-ascii': 'did not provide an MCP-Session-Id' },
  caching: { 'sep-2549-resources-read-caching-hints': 'returned no resources' },
  'server-stateless': {
    'sep-2575-server-rejects-undeclared-capability': "diagnostic tool 'test_missing_capability'",
    'sep-2575-missing-capability-http-400': "diagnostic tool 'test_missing_capability'",
    'sep-2575-http-server-no-independent-requests-on-stream': "diagnostic tool 'test_streaming_elicitation'",
    'sep-2575-server-no-log-without-loglevel': "diagnostic tool 'test_logging_tool'",
    'sep-2575-server-sends-prompts-list-changed-on-subscription': 'did not declare prompts.listChanged',
    'sep-2575-server-sends-tools-list-changed-on-subscription': 'did not declare tools.listChanged',
  },
};

function scriptIn(variable) {
  const script = process.env[variable];
  assert.ok(script, `Set ${variable} as .ci/run does, and run on Node 22.`);
  return script;
}

/** The suite has no option for a header. Everything else passes as it came, Host and Origin included. */
async function startTokenProxy(url, later) {
  const server = createServer((req, res) => {
    const headers = [...req.rawHeaders, 'Authorization', `Bearer ${tokenFor()}`];
    const onward = request(url, { method: req.method, headers: headers as any, agent: false }, (reply) => {
      res.writeHead(reply.statusCode!, reply.headers).flushHeaders();
      pipeline(reply, res, () => {});
    });
    req.pipe(onward.on('error', () => res.destroy()));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  later(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as any).port}/mcp/`;
}

describe('outside checks', () => {
  const later = useLater(after);
  let stack, url;
  before(async () => {
    stack = await startStack({ BACKEND_SEARCH_PATH: '/search', BACKEND_DOCUMENTS_PATH: '/documents' });
    later(() => stack.stop());
    url = await startTokenProxy(stack.url, later);
  });

  for (const [version, scenarios] of Object.entries(SCENARIOS)) {
    for (const scenario of scenarios) {
      it(`passes the conformance scenario ${scenario} in ${version}`, async () => {
        const folder = newFolder(later);
        const args = ['server', '--url', url, '--scenario', scenario, '--spec-version', version];
        // Not its exit code, which counts a missing fixture tool as a failure.
        const { stdout, stderr } = await start(process.execPath, [
          scriptIn('CONFORMANCE_BIN'),
          ...args,
          '--output-dir',
          folder,
        ]).exited;
        const [results] = readdirSync(folder);
        assert.ok(results, `It saved no results:\n${stdout}${stderr}`);
        const checks = JSON.parse(readFileSync(join(folder, results, 'checks.json'), 'utf8'));

        const skips = SKIPS[scenario] ?? {};
        const notPassed = checks.filter(({ status }) => status !== 'SUCCESS');
        const report = JSON.stringify(notPassed, null, 2);
        assert.deepEqual(notPassed.map(({ id }) => id).sort(), Object.keys(skips).sort(), report);
        for (const { id, errorMessage, details } of notPassed)
          assert.ok(JSON.stringify([errorMessage, details]).includes(skips[id]), report);
        assert.ok(checks.length > notPassed.length, 'No check passed.');
      });
    }
  }

  for (const era of ['legacy', 'modern']) {
    it(`has tool schemas that the Inspector finds portable, in its ${era} era`, async () => {
      const server = ['--cli', stack.url, '--transport', 'http', '--protocol-era', era];
      const list = ['--method', 'tools/list', '--strict', '--header', `Authorization: Bearer ${tokenFor()}`];
      const { stdout, stderr } = await run(
        process.execPath,
        [scriptIn('INSPECTOR_BIN'), ...server, ...list],
        {
          env: { PATH: process.env.PATH, HOME: newFolder(later) },
        },
      );
      assert.deepEqual(
        JSON.parse(stdout).tools.map(({ name }) => name),
        ['search_regulations', 'read_source', 'check_draft', 'find_passages', 'list_documents'],
      );
      // Its warnings leave the exit code at 0.
      assert.doesNotMatch(
        stderr,
        /portab|search_regulations|read_source|check_draft|find_passages|list_documents/i,
      );
    });
  }
});
