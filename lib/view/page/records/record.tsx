import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Evidence } from '../../evidence.tsx';
import { RecordFacts, RecordHead } from '../../record-head.tsx';
import { Choice } from '../choice.tsx';
import { FaultNote } from '../fault-note.tsx';
import { Text, useLanguage, useTexts } from '../language.tsx';
import { type Filters, Link, useTitle } from '../place.tsx';
import { Progress } from '../progress.tsx';
import { useLoaded } from '../use-task.ts';
import { RecordActions } from './actions.tsx';
import { ChangesFound } from './changes.tsx';
import { type OpenRecord, openRecord } from './requests.ts';
import { useCheckAgain } from './use-check-again.ts';

/** `list` is the list that it was chosen from. */
export function RecordPage({ id, list }: { id: string; list: Filters }) {
  const { value: opened, waiting, fault, reload } = useLoaded(id, (call) => openRecord(id, call));
  const panel = useRef<HTMLElement>(null);
  const texts = useTexts();
  useTitle(opened?.record.question ?? texts.recordsTitle);
  useLayoutEffect(() => panel.current?.focus({ preventScroll: true }), [opened]);

  return (
    <main class="record">
      <Link class="quiet back" to={{ page: 'list', filters: list }}>
        <Text name="backToList" />
      </Link>
      <section ref={panel} class="panel stage" tabIndex={-1}>
        <Progress text={waiting && 'opening'} />
        <FaultNote fault={fault} during="records" onRetry={reload} />
        {opened && <Opened {...opened} />}
      </section>
    </main>
  );
}

function Opened({ record, sha256 }: OpenRecord) {
  const [language, texts] = [useLanguage(), useTexts()];
  const again = useCheckAgain(record);
  const [side, setSide] = useState<'now' | 'recorded'>('now');

  function checkAgain() {
    setSide('now');
    again.start();
  }

  return (
    <>
      <RecordHead record={record} language={language} />
      <div class="take-away">
        <RecordActions id={record.id}>
          {again.possible && (
            <button
              type="button"
              class="button"
              title={texts.checkAgainHint}
              aria-busy={again.waiting}
              onClick={checkAgain}
            >
              <Text name="checkAgain" />
            </button>
          )}
        </RecordActions>
        <Progress text={again.waiting && 'checkingAgain'} values={again.progress} />
        <FaultNote fault={again.fault} during="again" onRetry={again.resume} />
        <p class="unseen" role="status">
          {again.changes && <Text name="checkedAgain" />}
        </p>
        {again.changes && (
          <Choice
            label="side"
            options={{ now: texts['side.now'], recorded: texts['side.recorded'] }}
            value={side}
            onChoose={setSide}
          />
        )}
      </div>
      {again.changes && side === 'now' ? (
        <ChangesFound changes={again.changes} draft={record.kind === 'draft'} />
      ) : (
        <Evidence result={record} display={record.display} language={language} />
      )}
      <RecordFacts record={record} sha256={sha256} language={language} />
    </>
  );
}
