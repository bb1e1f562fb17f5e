import { useEffect, useState } from 'preact/hooks';
import type { RecordList as Listed } from '../../contract/record.ts';
import { languageOf } from '../language.ts';
import { FaultNote } from './fault-note.tsx';
import { Text, useLanguage } from './language.tsx';
import { Panel } from './panel.tsx';
import { listRecords, recordPath } from './records.ts';
import { address } from './site.ts';
import { useTask } from './use-task.ts';

interface Props {
  openId: string | undefined;
  onOpen: (id: string) => void;
}

/** The user's own records, newest first. */
export function RecordList({ openId, onOpen }: Props) {
  const localTime = new Intl.DateTimeFormat(useLanguage(), { dateStyle: 'medium', timeStyle: 'short' });
  const { waiting, fault, run } = useTask();
  const [listed, setListed] = useState<Listed>();
  const loadMore = () =>
    run(async (call) => {
      const { records, next } = await listRecords(listed?.next, call);
      setListed({ records: [...(listed?.records ?? []), ...records], next });
    });
  useEffect(loadMore, []);

  // The token lives only in this page, so following the link would sign the user out.
  const openHere = (id: string) => (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    onOpen(id);
  };

  return (
    <Panel title="recordsTitle" place="records">
      {listed?.records.length === 0 && (
        <p class="hint">
          <Text name="noRecords" />
        </p>
      )}
      <ol>
        {listed?.records.map(({ id, time, question }) => (
          <li key={id}>
            <a href={address(recordPath(id))} aria-current={id === openId} onClick={openHere(id)}>
              {question ? (
                <span lang={languageOf(question)}>{question}</span>
              ) : (
                <em>
                  <Text name="damagedRecord" />
                </em>
              )}
              <time dateTime={time}>{localTime.format(new Date(time))}</time>
            </a>
          </li>
        ))}
      </ol>
      <FaultNote fault={fault} during="records" />
      {(listed?.next ?? fault) && (
        <p aria-busy={waiting}>
          <button type="button" class="quiet" onClick={loadMore}>
            <Text name={listed ? 'olderRecords' : 'tryAgain'} />
          </button>
        </p>
      )}
    </Panel>
  );
}
