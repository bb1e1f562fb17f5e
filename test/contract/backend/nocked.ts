// This folder is the backend's contract: each test goes from a client's request to its result, with nock as the backend.
import nock from 'nock';
import { parseSettings, startSidecar } from '../../../lib/index.ts';
import { SECRET, tokenFor } from '../../support/tokens.ts';
import { callTool, send } from '../../support/wire.ts';

// Importing nock patches node:http for every other test too.
nock.restore();

export const ORIGIN = 'http://backend.invalid:8000';
export const TOKEN = tokenFor();
export const WITH_TOKEN = { reqheaders: { authorization: `Bearer ${TOKEN}` } };

export const outcomeOf = (result) => result._meta?.['ai-regulations/outcome'];
export const codesOf = (result) => result.structuredContent.notices.map(({ code }) => code);

/** For a `describe`: returns a function that starts a sidecar, whose BACKEND_URL ends in `/kb/`. */
export function useNockedSidecars(common = {}) {
  const started: any[] = [];
  before(() => {
    nock.activate();
    nock.enableNetConnect('127.0.0.1');
  });
  afterEach(async () => {
    nock.cleanAll();
    await Promise.all(started.splice(0).map((sidecar) => sidecar.stop(0)));
  });
  after(() => {
    nock.enableNetConnect();
    nock.restore();
  });

  return async (settings = {}) => {
    const lines: string[] = [];
    const values = {
      BACKEND_URL: `${ORIGIN}/kb/`,
      JWT_SECRET: SECRET,
      MCP_PORT: '0',
      ...common,
      ...settings,
    };
    const sidecar = await startSidecar(parseSettings(values), {
      logTo: { write: (line) => void lines.push(line) },
    });
    started.push(sidecar);
    const { url } = sidecar;
    return {
      log: () => lines.join(''),
      call: (name, args = {}, token = TOKEN) => callTool(url, name, args, { token }),
      request: (path, options) => send(new URL(path, url), options),
    };
  };
}
