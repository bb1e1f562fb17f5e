import { useEffect, useRef, useState } from 'preact/hooks';
import type { SearchResult } from '../../contract/result.ts';
import { Evidence } from '../evidence.tsx';
import type { Shown } from '../shown.ts';
import { DraftForm } from './draft-form.tsx';
import { FaultNote } from './fault-note.tsx';
import { Text, useLanguage } from './language.tsx';
import { useSession } from './session.ts';
import { checkDraft, type Found, readWhole, search } from './tools.ts';
import { useTask, type Work } from './use-task.ts';

/** An answer's evidence. The user can edit the answer, and then sees the evidence for their own text. */
export function EditableEvidence({ question, found }: { question: string; found: Found<SearchResult> }) {
  const { token } = useSession();
  const { waiting, fault, run, cancel } = useTask();
  const [original, setOriginal] = useState<string>();
  const [checked, setChecked] = useState<Found<Shown>>();
  const editButton = useRef<HTMLButtonElement>(null);
  const { sources } = found.result;
  const { answer = found.result.answer, answer_uri } = found.display ?? found.result;
  const expired = fault?.outcome === 'not_found';
  const shown = checked ?? found;
  const editing = original !== undefined;

  // When the form closes, the focus goes back to the button that opened it.
  useEffect(() => (editing ? () => editButton.current?.focus() : undefined), [editing]);

  /** Sources are kept for a while only. The same passages, found again, have the same URIs. */
  const withSources = (work: Work) =>
    run(async (call) => {
      if (expired) await search(question, call);
      await work(call);
    });

  const edit = () =>
    withSources(async (call) => setOriginal(answer_uri ? await readWhole(answer_uri, call) : answer));

  const check = (draft: string) =>
    withSources(async (call) => {
      const uris = sources.map(({ uri }) => uri);
      const { result, display } = await checkDraft(draft, uris, call);
      setChecked({ result: { sources, ...result }, display });
    });

  function close() {
    cancel();
    setOriginal(undefined);
    setChecked(undefined);
  }

  return (
    <>
      {answer.trim() !== '' && sources.length > 0 && (
        <button ref={editButton} type="button" class="button plain edit" hidden={editing} onClick={edit}>
          <Text name="edit" />
        </button>
      )}
      {editing && (
        <DraftForm
          original={original}
          shown={checked?.result.answer ?? original}
          waiting={waiting}
          expired={expired}
          onCheck={check}
          onClose={close}
        />
      )}
      <FaultNote fault={fault} during="check" />
      <Evidence
        result={shown.result}
        display={shown.display}
        language={useLanguage()}
        readWhole={(uri) => readWhole(uri, { token })}
        draft={checked !== undefined}
      />
    </>
  );
}
