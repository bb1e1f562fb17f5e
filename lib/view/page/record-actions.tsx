import { CopyButton } from './copy.tsx';
import { FaultNote } from './fault-note.tsx';
import { Text, useLanguage } from './language.tsx';
import { recordPath, saveRecord } from './records.ts';
import { publicAddress } from './site.ts';
import { useTask } from './use-task.ts';

/** The ways to take a record away. */
export function RecordActions({ id }: { id: string }) {
  const language = useLanguage();
  const { waiting, fault, run } = useTask();
  const save = (type: 'json' | 'html') => () => run((call) => saveRecord(id, type, language, call));
  return (
    <>
      <div class="actions" aria-busy={waiting}>
        <button type="button" class="button plain" onClick={save('html')}>
          <Text name="downloadExport" />
        </button>
        <button type="button" class="quiet" onClick={save('json')}>
          <Text name="downloadJson" />
        </button>
        <CopyButton name="copyLink" text={publicAddress(recordPath(id))} />
      </div>
      <FaultNote fault={fault} during="records" />
    </>
  );
}
