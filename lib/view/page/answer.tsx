import { useEffect, useRef, useState } from 'preact/hooks';
import type { SearchResult } from '../../contract/result.ts';
import { languageOf } from '../language.ts';
import { EditableEvidence } from './editable-evidence.tsx';
import { FaultNote } from './fault-note.tsx';
import { Text } from './language.tsx';
import { Progress } from './progress.tsx';
import { RecordActions } from './record-actions.tsx';
import { useSession } from './session.ts';
import { type Found, search } from './tools.ts';
import { useTask } from './use-task.ts';

/** Asks a question, and shows what comes of it. */
export function Answer({ question, onRecorded }: { question: string; onRecorded: (id: string) => void }) {
  const { ready } = useSession();
  const { waiting, fault, run } = useTask();
  const [pending, setPending] = useState(false);
  const [found, setFound] = useState<Found<SearchResult>>();
  const panel = useRef<HTMLElement>(null);

  // A question that a refused token broke off is asked again after the new sign-in.
  useEffect(() => {
    if (!ready || found) return;
    run(async (call) => {
      const answered = await search(question, call, () => setPending(true));
      setFound(answered);
      if (answered.result.record_id) onRecorded(answered.result.record_id);
    });
  }, [ready]);

  useEffect(() => {
    // An answer can take minutes, and a user who has moved on to the steps is left there.
    if (document.activeElement?.closest('.connect')) return;
    panel.current?.scrollIntoView({ block: found ? 'start' : 'nearest' });
  }, [waiting, found]);

  return (
    <section ref={panel} class="panel stage answer" aria-labelledby="asked" hidden={!ready}>
      <h2 id="asked" class="asked" lang={languageOf(question)}>
        {question}
      </h2>
      <Progress text={waiting && (pending ? 'stillAsking' : 'asking')} />
      <p class="unseen" role="status">
        {found && <Text name="answered" />}
      </p>
      <FaultNote fault={fault} during="ask" />
      {found && <EditableEvidence question={question} found={found} />}
      {found?.result.record_id && (
        <footer class="recorded">
          <p>
            <Text name="recorded" />
          </p>
          <RecordActions id={found.result.record_id} />
        </footer>
      )}
    </section>
  );
}
