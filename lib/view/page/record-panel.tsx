import { useEffect, useRef, useState } from 'preact/hooks';
import { Evidence } from '../evidence.tsx';
import { RecordHead } from '../record-head.tsx';
import { FaultNote } from './fault-note.tsx';
import { useLanguage } from './language.tsx';
import { Progress } from './progress.tsx';
import { RecordActions } from './record-actions.tsx';
import { type OpenRecord, openRecord } from './records.ts';
import { useTask } from './use-task.ts';

/** Fetches a record, and shows it. */
export function RecordPanel({ id }: { id: string }) {
  const language = useLanguage();
  const { waiting, fault, run } = useTask();
  const [opened, setOpened] = useState<OpenRecord>();
  const panel = useRef<HTMLElement>(null);
  useEffect(() => run(async (call) => setOpened(await openRecord(id, call))), [id]);
  // The list that it was chosen from may be a screen away.
  useEffect(() => panel.current?.focus(), [opened]);

  return (
    <section ref={panel} class="panel stage" tabIndex={-1}>
      <Progress text={waiting && 'opening'} />
      <FaultNote fault={fault} during="records" />
      {opened && (
        <>
          <RecordHead record={opened.record} sha256={opened.sha256} language={language} />
          <div class="take-away">
            <RecordActions id={id} />
          </div>
          <Evidence result={opened.record} display={opened.record.display} language={language} />
        </>
      )}
    </section>
  );
}
