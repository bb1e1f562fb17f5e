import { hasNoAnswer } from '../../evidence/index.ts';
import { ask } from '../../server/backend/ask.ts';
import { textKeysOf } from '../../server/backend/reply.ts';
import { type Finding, verdicts } from '../finding.ts';
import { checkPage } from './check-page.ts';
import { checkReply } from './check-reply.ts';
import { MATCH_THE_CONTRACT } from './check-request.ts';
import { checkSources } from './check-sources.ts';
import { sentFields } from './sent-fields.ts';
import { QUESTION, type Trial, tryCall } from './trial.ts';

const { pass, warn, fail, skip } = verdicts('question');

/** Asks one real question, exactly as `serve` would. This is the only check that runs the backend's model. */
export async function checkQuestion(trial: Trial, request: Finding): Promise<Finding[]> {
  const { settings, token } = trial;
  if (request.status === 'fail') return [skip('No question is asked until the request fits.')];
  if (token === undefined && settings.AUTH_ENABLED) return [skip('No question is asked without a token.')];

  const tried = await tryCall(trial, MATCH_THE_CONTRACT, (backend, call) =>
    ask(backend, QUESTION, call, token),
  );
  if ('fault' in tried) return [fail(`"${QUESTION.query}" ${tried.fault}`, tried.fix)];

  const { value: reply, body, seconds } = tried;
  const fields = sentFields(body);
  const sources = checkSources(reply, fields, textKeysOf(settings.BACKEND_TEXT_KEY));
  const rest = [sources, checkPage(reply.sources, fields, settings), checkReply(reply, fields)];
  const answered = `"${QUESTION.query}" was answered in ${seconds} s.`;
  if (hasNoAnswer(reply)) {
    return [
      warn(`${answered} The answer was empty, or held only reasoning.`, "Read the backend's log."),
      ...rest,
    ];
  }
  if ((body.length / QUESTION.topK) * 20 > settings.BACKEND_MAX_BYTES) {
    const size = `The reply had ${body.length} bytes, so one with 20 sources may be over the limit.`;
    return [warn(`${answered} ${size}`, 'Raise BACKEND_MAX_BYTES.'), ...rest];
  }
  return [pass(answered), ...rest];
}
