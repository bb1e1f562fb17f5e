import { useState } from 'preact/hooks';
import type { Changes } from '../../../contract/changes.ts';
import type { AnswerRecord } from '../../../contract/record.ts';
import { Fault } from '../request.ts';
import { config } from '../site.ts';
import { search } from '../tools.ts';
import { useTask } from '../use-task.ts';
import { compareRecords } from './requests.ts';

/** Asks a record's questions again, one at a time, and compares it with the records that come of them. */
export function useCheckAgain(record: AnswerRecord) {
  const { waiting, fault, run } = useTask();
  const [later, setLater] = useState<string[]>([]);
  const [changes, setChanges] = useState<Changes>();
  const questions = record.kind === 'draft' ? (record.questions ?? []) : [record];
  const tool = config.passages ? 'find_passages' : 'search_regulations';

  /** `ids` are the records of the questions that were asked already. */
  function askFrom(ids: string[]) {
    if (waiting) return;
    setLater(ids);
    setChanges(undefined);
    run(async (call) => {
      for (const { question, top_k } of questions.slice(ids.length)) {
        const { result } = await search({ tool, query: question, top_k }, call);
        if (!result.record_id) throw new Fault('not_recorded');
        // Ids sort by time. An earlier one is an answer that was kept for a client that missed it.
        if (result.record_id <= record.id) throw new Fault('not_newer');
        setLater((ids = [...ids, result.record_id]));
      }
      setChanges(await compareRecords(record.id, ids, call));
    });
  }

  const progress = { n: Math.min(later.length + 1, questions.length), total: questions.length };
  return {
    possible: questions.length > 0 && record.sources.length > 0,
    start: () => askFrom([]),
    /** After a failure, such as a rate limit, it goes on where it stopped. */
    resume: () => askFrom(later),
    waiting,
    progress,
    fault,
    changes,
  };
}
