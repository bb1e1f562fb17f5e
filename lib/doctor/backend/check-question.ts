import { randomUUID } from 'node:crypto';
import { hasNoAnswer } from '../../evidence/index.ts';
import { ask } from '../../server/backend/ask.ts';
import type { BackendResponse, Connection } from '../../server/backend/connection.ts';
import { textKeysOf } from '../../server/backend/reply.ts';
import type { Settings } from '../../server/config/settings.ts';
import { CallError } from '../../server/call-error.ts';
import { type Finding, verdicts } from '../finding.ts';
import { MATCH_THE_CONTRACT } from './check-contract.ts';
import { checkReply } from './check-reply.ts';
import { checkSources } from './check-sources.ts';
import { type SentField, sentFields } from './sent-fields.ts';

const { pass, warn, fail, skip } = verdicts('question');

const QUESTION = '国六排放标准最新要求';

const FIXES: Record<string, string> = {
  token_refused: 'Use a fresh token from this backend, for an account that may ask.',
  deadline: "Raise BACKEND_TIMEOUT_MS, or look at the backend's load.",
  busy: 'Run doctor again when the backend is less busy.',
  request_refused: MATCH_THE_CONTRACT,
  contract_broken: MATCH_THE_CONTRACT,
};

/** Asks one real question, exactly as `serve` would. This is the only check that runs the backend's model. */
export async function checkQuestion(
  connection: Connection,
  settings: Settings,
  { token, requestFits }: { token: string | undefined; requestFits: boolean },
): Promise<{ findings: Finding[]; fields?: SentField[] }> {
  if (!requestFits) return { findings: [skip('No question is asked until the contract holds.')] };
  if (token === undefined && settings.AUTH_ENABLED)
    return { findings: [skip('No question is asked without a token.')] };

  let raw: BackendResponse | undefined;
  const recording: Connection = {
    ...connection,
    send: async (request) => (raw = await connection.send(request)),
  };
  const startedAt = performance.now();
  try {
    const reply = await ask(recording, settings, {
      query: QUESTION,
      topK: 5,
      token,
      requestId: randomUUID(),
    });
    const seconds = ((performance.now() - startedAt) / 1000).toFixed(1);
    const answered = hasNoAnswer(reply)
      ? warn(`The answer to "${QUESTION}" was empty, or held only reasoning.`, "Read the backend's log.")
      : pass(`"${QUESTION}" was answered in ${seconds} s.`);
    const fields = sentFields(raw?.body ?? Buffer.alloc(0));
    const sources = checkSources(reply, fields, textKeysOf(settings.BACKEND_TEXT_KEY));
    return { findings: [answered, sources, checkReply(reply, fields)], fields };
  } catch (error) {
    if (!(error instanceof CallError)) throw error;
    const fix = FIXES[error.outcome] ?? "Read the backend's log.";
    return { findings: [fail(`"${QUESTION}" failed as ${error.outcome}: ${error.detail}`, fix)] };
  }
}
