// From the backend's reply to what a caller gets: the result, its record, and the citations behind it.
import type { Notice } from '../../contract/notice.ts';
import type { SearchResult } from '../../contract/result.ts';
import type { VerdictCounts } from '../../contract/statement.ts';
import { type Evidence, resultMarkdown } from '../../evidence/index.ts';
import type { Call } from '../call.ts';
import type { Answer } from '../questions/answer.ts';
import type { SavedRecord } from '../records/records.ts';
import { auditedFindings } from './audited-findings.ts';
import type { Halves } from './definitions.ts';
import { recordLink } from './record-link.ts';
import type { Services } from './services.ts';

type Kind = 'answer' | 'passages';

interface Checked extends Omit<Evidence, 'whole'> {
  record?: SavedRecord;
}

// Repeating a kept answer is not limited, so it must be cheap. An entry goes when its answer does.
// A promise, so that calls which joined the question share the work too, while its record is being saved.
const checked = new WeakMap<Answer, Promise<Checked>>();

export async function deliver(
  kind: Kind,
  answer: Answer,
  ignored: Notice[],
  call: Call,
  services: Services,
): Promise<Halves<SearchResult>> {
  const { result, verdicts, display, record } = await checkOnce(kind, answer, call, services);
  call.audit.record = record;
  const { notice, ...link } = recordLink(record, call, services);
  const notices = notice ? [notice, ...ignored] : ignored;
  return {
    ...halvesOf({ ...result, ...link }, notices, call, verdicts),
    display: call.wantsDisplay ? display : undefined,
  };
}

/** Both halves of a result, with this call's own notices. The audit line learns what they say. */
export function halvesOf(
  result: SearchResult,
  notices: Notice[],
  { audit }: Call,
  verdicts?: VerdictCounts,
): Halves<SearchResult> {
  const structured =
    notices.length > 0 ? { ...result, notices: [...(result.notices ?? []), ...notices] } : result;
  Object.assign(
    audit,
    { outcome: result.status, sources: result.sources },
    auditedFindings(structured, verdicts),
  );
  return { structured, text: resultMarkdown(structured) };
}

async function checkOnce(kind: Kind, answer: Answer, call: Call, services: Services): Promise<Checked> {
  const { caller, wantsDisplay } = call;
  const { settings, checks, citations, records } = services;
  const { origin, ...reply } = answer;
  const begun = checked.get(answer);
  const earlier = begun && (await begun);
  const wantsWhole = records !== undefined && caller.named && !earlier?.record;

  if (earlier && !wantsWhole && (earlier.display || !wantsDisplay)) {
    // The caller's later answers may have pushed these out, and we tell them to search again when that happens.
    const found = await Promise.all(earlier.wholeTexts.map(([uri]) => citations.get(caller, uri)));
    if (found.includes(undefined)) citations.put(caller, earlier.wholeTexts, origin.answeredAt);
    return earlier;
  }

  const maxChars = settings.RESULT_MAX_CHARS;
  const job = { kind, question: origin.question, reply, maxChars, wantsDisplay, wantsWhole };
  const work = checks.examine(job, caller.id).then(async ({ whole, ...evidence }) => {
    citations.put(caller, evidence.wholeTexts, origin.answeredAt);
    return { ...evidence, record: whole ? await records?.save(kind, whole, origin, call) : earlier?.record };
  });
  checked.set(answer, work);
  return work;
}
