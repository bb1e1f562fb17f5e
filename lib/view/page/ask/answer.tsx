import { useEffect, useRef } from 'preact/hooks';
import { Evidence } from '../../evidence.tsx';
import { languageOf } from '../../language.ts';
import { FaultNote } from '../fault-note.tsx';
import { Text, useLanguage } from '../language.tsx';
import { Link } from '../place.tsx';
import { Progress } from '../progress.tsx';
import { RecordActions } from '../records/actions.tsx';
import { useSession } from '../session/session.ts';
import { readWhole, type Search } from '../tools.ts';
import { DraftForm } from './draft-form.tsx';
import type { Asking } from './use-asking.ts';

/** What came of a question. The user can edit it, and then sees the evidence for their own text. */
export function Answer({ asking, asked }: { asking: Asking; asked: Search }) {
  const { waiting, pending, fault, found, draft } = asking;
  const { token } = useSession();
  const language = useLanguage();
  const panel = useRef<HTMLElement>(null);
  const editButton = useRef<HTMLButtonElement>(null);
  const passagesOnly = asked.tool === 'find_passages';
  const editing = draft.original !== undefined;
  const editable = found && found.result.sources.length > 0 && (passagesOnly || found.result.answer?.trim());
  const shown = draft.checked ?? found;

  useEffect(() => {
    // An answer can take minutes, and a user who has moved on to the steps is left there.
    if (document.activeElement?.closest('.connect')) return;
    panel.current?.scrollIntoView({ block: found ? 'start' : 'nearest' });
  }, [waiting, found]);

  // When the form closes, the focus goes back to the button that opened it.
  useEffect(() => (editing ? () => editButton.current?.focus() : undefined), [editing]);

  return (
    <section ref={panel} class="panel stage answer" aria-labelledby="asked">
      <h2 id="asked" class="asked" lang={languageOf(asked.query)}>
        {asked.query}
      </h2>
      <Progress text={waiting && (passagesOnly ? 'finding' : pending ? 'stillAsking' : 'asking')} />
      <p class="unseen" role="status">
        {found && <Text name="answered" />}
      </p>
      <FaultNote fault={fault} during="ask" />
      {editable && (
        <button
          ref={editButton}
          type="button"
          class="button plain edit"
          hidden={editing}
          onClick={draft.open}
        >
          <Text name={passagesOnly ? 'write' : 'edit'} />
        </button>
      )}
      {editing && <DraftForm draft={draft} />}
      <FaultNote fault={draft.fault} during="check" />
      {editing && draft.recordId && <Recorded id={draft.recordId} text="saved" />}
      {shown && (
        <Evidence
          result={shown.result}
          display={shown.display}
          language={language}
          readWhole={(uri) => readWhole(uri, { token })}
          draft={draft.checked !== undefined}
        />
      )}
      {!editing && found?.result.record_id && <Recorded id={found.result.record_id} text="recorded" />}
    </section>
  );
}

function Recorded({ id, text }: { id: string; text: 'saved' | 'recorded' }) {
  return (
    <div class={`kept ${text}`}>
      <p role="status">
        <Text name={text} />{' '}
        <Link to={{ page: 'record', id }}>
          <Text name="openRecord" />
        </Link>
      </p>
      <RecordActions id={id} />
    </div>
  );
}
