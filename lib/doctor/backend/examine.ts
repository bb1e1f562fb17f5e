import { createConnection } from '../../server/backend/connection.ts';
import type { GivenCredentials } from '../../client/sign-in/credentials.ts';
import type { LoadedSettings } from '../../server/config/load-settings.ts';
import { CallError } from '../../server/call-error.ts';
import { checkRecords } from '../check-records.ts';
import type { Finding } from '../finding.ts';
import { checkLifetime } from '../oauth/check-lifetime.ts';
import { checkClock } from './check-clock.ts';
import { checkGuard } from './check-guard.ts';
import { checkDocuments, checkSearch } from './check-library.ts';
import { checkLoginRoute } from './check-login-route.ts';
import { checkQuestion } from './check-question.ts';
import { checkReach, unreachable } from './check-reach.ts';
import { checkRequest } from './check-request.ts';
import { checkSettings } from './check-settings.ts';
import { checkSignIn } from './check-sign-in.ts';
import { checkToken } from './check-token.ts';
import { checkUnused } from './check-unused.ts';
import { fetchRoutes } from './openapi.ts';
import { probeAsk } from './probe.ts';

/** The operator's checklist, in order: `serve`'s settings against the live backend. */
export async function* examineBackend(
  loaded: LoadedSettings,
  given: GivenCredentials,
): AsyncGenerator<Finding> {
  const { settings } = loaded;
  yield* checkSettings(loaded);
  if (settings.RECORDS_DIR !== undefined) yield await checkRecords(settings.RECORDS_DIR);

  const connection = createConnection(settings);
  try {
    const anonymous = await probeAsk(connection);
    const arrivedAt = Date.now();
    const api = await fetchRoutes(connection);
    const reach = checkReach(settings, anonymous, api);
    yield reach;
    if (reach.status === 'fail') return;
    yield checkClock(anonymous, arrivedAt);
    yield checkGuard(settings, anonymous);

    const login = await checkLoginRoute(connection, settings, api);
    yield login.finding;
    const { finding, token } = await checkSignIn(connection, login.route, given);
    yield finding;

    const probe = token === undefined ? anonymous : await probeAsk(connection, token);
    yield checkToken(settings, token, probe);
    if (settings.OAUTH_ENABLED) yield checkLifetime(token, { fresh: given.token === undefined });
    const request = await checkRequest(connection, token, probe);
    yield request;

    const trial = { connection, settings, token };
    yield* await checkQuestion(trial, request);
    yield await checkSearch(trial, api);
    yield await checkDocuments(trial, api);
    const loginPath = (login.route ?? settings).BACKEND_LOGIN_PATH;
    yield checkUnused(api, [loginPath, settings.BACKEND_SEARCH_PATH, settings.BACKEND_DOCUMENTS_PATH]);
  } catch (error) {
    if (!(error instanceof CallError)) throw error;
    yield unreachable(settings, error);
  } finally {
    connection.close();
  }
}
