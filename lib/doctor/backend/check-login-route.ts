import type { Connection } from '../../server/backend/connection.ts';
import type { Settings } from '../../server/config/settings.ts';
import { type Finding, verdicts } from '../finding.ts';
import { declaredLogins, findLogin, unsentFields } from './find-login.ts';
import type { DeclaredRoute } from './openapi.ts';

const { pass, warn, fail, skip } = verdicts('login');

const OR_TURN_OFF = 'set LOGIN_ENABLED=false and give users tokens.';

export type LoginSettings = Pick<Settings, 'BACKEND_LOGIN_PATH' | 'BACKEND_LOGIN_FORMAT'>;

/** Also gives the route that a sign-in can use, if there is one. */
export async function checkLoginRoute(
  connection: Connection,
  settings: Settings,
  api: DeclaredRoute[],
): Promise<{ finding: Finding; route?: LoginSettings }> {
  const { BACKEND_LOGIN_PATH: path, BACKEND_LOGIN_FORMAT: format } = settings;
  if (!settings.AUTH_ENABLED || !settings.LOGIN_ENABLED) {
    return { finding: skip('Signing in through the sidecar is turned off.'), route: settings };
  }

  const found = await findLogin(connection, path, api);
  if (!found) {
    const fix = `Set BACKEND_LOGIN_PATH and BACKEND_LOGIN_FORMAT from the backend's source, or ${OR_TURN_OFF}`;
    const unsure = declaredLogins(api).map((route) => `${route.path} (${route.format})`);
    const hint =
      unsure.length > 0
        ? ` These take a password, but may do something else with it: ${unsure.join(', ')}.`
        : '';
    return { finding: fail(`There is no login route at ${path}, and no other was found.${hint}`, fix) };
  }
  if (!found.format) {
    const fix =
      'The sign-in check tries it, if MCP_USERNAME and MCP_PASSWORD are set. If that passes, all is well.';
    return {
      finding: warn(`Something answers at ${path}, but does not show which fields it takes.`, fix),
      route: settings,
    };
  }
  const unsent = unsentFields(found);
  if (unsent.length > 0) {
    const message = `The login route ${found.path} requires ${unsent.join(', ')}; the sidecar sends only username and password.`;
    return { finding: fail(message, `Have the backend take those two, or ${OR_TURN_OFF}`) };
  }

  const route = { BACKEND_LOGIN_PATH: found.path, BACKEND_LOGIN_FORMAT: found.format };
  const lines = `BACKEND_LOGIN_PATH=${found.path} and BACKEND_LOGIN_FORMAT=${found.format}`;
  if (found.path === path && found.format === format) return { finding: pass(`${lines} are right.`), route };
  const message =
    found.path === path
      ? `The login route takes ${found.format}, not ${format}.`
      : `The login route is at ${found.path}, not at ${path}.`;
  return { finding: fail(message, `Set ${lines}`), route };
}
