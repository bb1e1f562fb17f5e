// "Check again": how the passages of a record stand in later records, and what that does to its statements.
import type { Changes, Cited, SourceChange } from '../contract/changes.ts';
import type { AnswerRecord, WholeAnswer } from '../contract/record.ts';
import type { Source } from '../contract/result.ts';
import { asReplySource, examine, type ReplySource, wholeTextOf } from '../evidence/index.ts';
import { type Fate, follow } from './follow.ts';
import { restate } from './restate.ts';

/** Plain data, so that it can cross to a worker. */
export interface CompareJob {
  old: Pick<AnswerRecord, 'kind' | 'question' | 'answer' | 'sources'>;
  /** The sources of all the later records. */
  later: Source[];
}

// The budget cuts only the result for a model, which is not used here.
const ANY_BUDGET = 16_000;

export function compare({ old, later }: CompareJob): Changes {
  const passages = old.sources.map((source) => asReplySource(source));
  const laterSources = new Map(later.map((source) => [asReplySource(source), source]));
  const fates = follow(passages, [...laterSources.keys()]);

  function check(sources: ReplySource[]): WholeAnswer {
    const { kind = 'answer', question, answer } = old;
    const { whole } = examine({
      kind,
      question,
      reply: { answer, sources },
      maxChars: ANY_BUDGET,
      wantsWhole: true,
    });
    if (!whole) throw new Error('The check gave no whole answer.');
    return whole;
  }
  const before = check(passages);
  const successors = passages.map((passage, i) => successorOf(passage, fates[i]));
  const after = successors.every(({ text }, i) => text === passages[i]?.text) ? before : check(successors);

  const sources = old.sources.map((source, i): SourceChange => {
    const { state = 'not_returned', now, text, diff } = fates[i] ?? {};
    const found = now && laterSources.get(now);
    return { n: i + 1, state, text, diff, before: citedOf(source), now: found && citedOf(found) };
  });
  const changes = restate(before, after, fates);
  const shown = changes.display.sources.map((source, i) => ({ ...source, ...sources[i]?.now }));
  return { sources, ...changes, display: { ...changes.display, sources: shown } };
}

/** It keeps the old URI, title and clause number, so that whatever cited the passage follows it. */
function successorOf(passage: ReplySource, fate?: Fate): ReplySource {
  return { ...passage, text: !fate || fate.state === 'not_returned' ? '' : (fate.text ?? passage.text) };
}

function citedOf(source: Source): Cited {
  const { doc_title, doc_id, clause, page, status } = wholeTextOf(source);
  return { title: doc_title || doc_id, clause, page, status };
}
