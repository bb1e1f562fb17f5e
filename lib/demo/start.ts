import { randomBytes } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PACKAGE_NAME } from '../product.ts';
import { parseSettings, type Settings, type SettingValues } from '../server/config/settings.ts';
import { type SidecarOptions, startSidecar } from '../server/sidecar.ts';
import { type Account, createAccount } from './account.ts';
import { type DemoBackend, DOCUMENTS_PATH, SEARCH_PATH, startDemoBackend } from './backend.ts';
import type { Passage } from './corpus.ts';

/** The demo hands out tokens, so it must never hold a real secret, or reach a real backend or what it stores. */
const IGNORED =
  /^(JWT_.*|BACKEND_(URL|CA_FILE|TEXT_KEY|LOGIN_.*|.*_PATH)|REDIS_URL|RECORDS_DIR|OAUTH_SECRET)$/;

export interface Demo {
  /** The `/mcp/` endpoint. */
  url: string;
  account: Account;
  settings: Settings;
  stop(): Promise<void>;
}

/** Starts the demo backend, and the real sidecar in front of it. Its records last until it stops. */
export async function startDemo(
  passages: Passage[],
  env: SettingValues,
  options?: SidecarOptions,
): Promise<Demo> {
  const secret = env.DEMO_JWT_SECRET?.trim() ? env.DEMO_JWT_SECRET : randomBytes(32).toString('hex');
  const given = Object.entries(env)
    .map(([name, value]) => [name.toUpperCase(), value] as const)
    .filter(([name, value]) => value?.trim() && !IGNORED.test(name));
  const recordsDir = await mkdtemp(join(tmpdir(), `${PACKAGE_NAME}-demo-`));
  let backend: DemoBackend | undefined;
  async function cleanUp(): Promise<void> {
    await backend?.stop();
    await rm(recordsDir, { recursive: true, force: true });
  }

  try {
    const settings = parseSettings({
      LOG_LEVEL: 'warn',
      EVIDENCE_CARD: 'true',
      ...Object.fromEntries(given),
      JWT_SECRET: secret,
      BACKEND_SEARCH_PATH: SEARCH_PATH,
      BACKEND_DOCUMENTS_PATH: DOCUMENTS_PATH,
      RECORDS_DIR: recordsDir,
    });
    const account = createAccount(secret, settings.ALLOWED_ROLES?.[0]);
    backend = await startDemoBackend({ passages, account, authEnabled: settings.AUTH_ENABLED });
    const sidecar = await startSidecar({ ...settings, BACKEND_URL: backend.url }, options);
    return { url: sidecar.url, account, settings, stop: () => sidecar.stop(0).finally(cleanUp) };
  } catch (error) {
    await cleanUp();
    throw error;
  }
}
