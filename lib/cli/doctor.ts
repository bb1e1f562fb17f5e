import { readCredentials } from '../client/sign-in/credentials.ts';
import { examineBackend } from '../doctor/backend/examine.ts';
import { effectiveSettings } from '../doctor/effective-settings.ts';
import { thenBrowserSignIn } from '../doctor/oauth/after-backend.ts';
import { UsageError } from '../errors.ts';
import { PACKAGE_NAME } from '../product.ts';
import { loadSettings } from '../server/config/load-settings.ts';
import { printChecklist } from './checklist.ts';
import { userSide } from './client-doctor.ts';
import { parseFlags } from './command.ts';
import { endIfStuck } from './end-if-stuck.ts';

export const usage = `Usage: ${PACKAGE_NAME} doctor [--config FILE] [--backend-env FILE] [--json]
       ${PACKAGE_NAME} doctor --url URL [--json]

Checks serve's settings against the live backend, or with --url the way from this PC to a sidecar.

  --config FILE       The settings file, as for serve (default: .env)
  --backend-env FILE  The backend's own .env, as for serve
  --url URL           The sidecar's address
  --json              Print the report as JSON

With MCP_TOKEN, or MCP_USERNAME and MCP_PASSWORD, it also checks the secret and asks the backend one question.
With OAUTH_ENABLED, it walks browser sign-in at PUBLIC_URL, so run it again once serve is up.
The exit code is 1 if any check fails.`;

const options = {
  config: { type: 'string' },
  'backend-env': { type: 'string' },
  url: { type: 'string' },
  json: { type: 'boolean' },
} as const;

export async function run(args: string[], env: NodeJS.ProcessEnv): Promise<number> {
  const { url, json, config, 'backend-env': backendEnv } = parseFlags(args, { usage, options }).values;
  if (url !== undefined && (config ?? backendEnv) !== undefined) {
    throw new UsageError(
      `--url checks a user's side, and reads no settings file. Use one or the other.\n\n${usage}`,
    );
  }
  if (url !== undefined) return printChecklist(userSide(env, url), json);

  const loaded = loadSettings({ env, config, backendEnv });
  const checks = thenBrowserSignIn(examineBackend(loaded, readCredentials(env)), loaded.settings, env);
  const code = await printChecklist({ settings: effectiveSettings(loaded), checks }, json);
  if (loaded.settings.RECORDS_DIR !== undefined) process.stdout.write('', endIfStuck);
  return code;
}
