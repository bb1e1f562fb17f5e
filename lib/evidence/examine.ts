// The check, in its four steps. Each takes the plain data of the one before.
import { judge } from './judge/index.ts';
import { link } from './link/index.ts';
import type { Job } from './present/checked.ts';
import { type Evidence, present } from './present/index.ts';
import { read, skim, type Texts } from './read/index.ts';
import { withoutReasoning } from './reply.ts';

export function examine(job: Job): Evidence {
  const reading = read(textsOf(job));
  const linking = link(reading);
  const findings = judge(linking);
  return present(job, { ...linking, findings });
}

/** For a job whose check failed: the same texts, which say that they were not checked. It is quick. */
export function unchecked(job: Job): Evidence {
  const message =
    'The check failed, so nothing was compared with the sources. Tell the user, and read the sources.';
  const notices = [{ code: 'statements_not_checked' as const, message }, ...(job.notices ?? [])];
  return present({ ...job, notices }, { ...link(skim(textsOf(job))), findings: [] });
}

function textsOf({ kind, question, reply: { answer, sources } }: Job): Texts {
  return {
    question,
    answer: kind === 'draft' ? answer : withoutReasoning(answer),
    isDraft: kind === 'draft',
    sources,
  };
}
