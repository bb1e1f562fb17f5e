import { setTimeout as sleep } from 'node:timers/promises';
import { loadSettings } from '../server/config/load-settings.ts';
import { PACKAGE_NAME } from '../product.ts';
import { startSidecar } from '../server/sidecar.ts';
import { parseFlags } from './command.ts';
import { endIfStuck } from './end-if-stuck.ts';
import { stopSignal } from './stop-signal.ts';

export const usage = `Usage: ${PACKAGE_NAME} serve [--config FILE] [--backend-env FILE]

Runs the sidecar. Settings come from the environment, then from the file.

  --config FILE       The settings file (default: .env)
  --backend-env FILE  The backend's own .env, which only supplies values for \${NAME}`;

// Signals closer together than this are one Ctrl+C, passed on twice.
const ECHO_MS = 1000;

export async function run(args: string[], env: NodeJS.ProcessEnv): Promise<number> {
  const { values } = parseFlags(args, {
    usage,
    options: { config: { type: 'string' }, 'backend-env': { type: 'string' } },
  });
  const { settings, notes } = loadSettings({ env, config: values.config, backendEnv: values['backend-env'] });
  // Log rotation often ends with this signal. The audit file needs none, but it must not kill us.
  if (settings.AUDIT_LOG !== undefined && !process.stderr.isTTY) process.on('SIGHUP', () => undefined);
  const stopAsked = stopSignal();
  const sidecar = await startSidecar(settings, { notes });
  await stopAsked;

  const askedAgain = sleep(ECHO_MS, undefined, { ref: false }).then(stopSignal);
  await Promise.race([sidecar.stop(), askedAgain.then(() => sidecar.stop(0))]);
  endIfStuck();
  return 0;
}
