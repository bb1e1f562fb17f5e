import { useLayoutEffect, useRef } from 'preact/hooks';
import { languageOf } from '../../language.ts';
import { Field } from '../field.tsx';
import { Text } from '../language.tsx';
import { useSession } from '../session/session.ts';
import { config } from '../site.ts';
import { mayDropEdit } from '../unsaved.ts';
import type { Draft } from './use-draft.ts';

const MAX_TITLE_CHARS = 200;

export function DraftForm({ draft }: { draft: Draft }) {
  const { original, text, title, example, checked, waiting } = draft;
  const canSave = useSession().token !== undefined && config.records;
  const input = useRef<HTMLTextAreaElement>(null);
  const checkButton = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    // Else a long answer opens at its end.
    input.current?.setSelectionRange(0, 0);
    input.current?.focus();
  }, []);

  function showCatch(wrong: string) {
    draft.setText(wrong);
    draft.check(wrong);
    // The button that has the focus goes away.
    checkButton.current?.focus();
  }

  const submit = (saveAs?: string) => (event: Event) => {
    event.preventDefault();
    if (!waiting && input.current?.reportValidity()) draft.check(text, saveAs);
  };

  return (
    <div class="draft" aria-busy={waiting}>
      <form method="post" onSubmit={submit()}>
        <div class="fields">
          <Field label="draft">
            <textarea
              ref={input}
              rows={5}
              lang={languageOf(text)}
              value={text}
              autocomplete="off"
              required
              onInput={(event) => draft.setText(event.currentTarget.value)}
            />
          </Field>
        </div>
        <div class="actions">
          <button ref={checkButton} class="button">
            <Text name={draft.expired ? 'askAndCheck' : 'check'} />
          </button>
          {/* Only before the first edit, so that no planted error can hide in a user's own work. */}
          {example && text === original && (
            <button type="button" class="button plain" onClick={() => showCatch(example)}>
              <Text name="showCatch" />
            </button>
          )}
          <button type="button" class="quiet" onClick={() => mayDropEdit() && draft.close()}>
            <Text name={original ? 'discardDraft' : 'closeDraft'} />
          </button>
          <p role="status">
            {text === (checked?.result.answer ?? original) ? (
              checked && <Text name="checked" />
            ) : (
              <Text name="changedSinceCheck" />
            )}
          </p>
        </div>
      </form>
      {canSave && (
        <form class="fields save" method="post" onSubmit={submit(title)}>
          <Field label="draftTitle">
            <input
              value={title}
              maxLength={MAX_TITLE_CHARS}
              pattern=".*\S.*"
              autocomplete="off"
              required
              onInput={(event) => draft.setTitle(event.currentTarget.value)}
            />
          </Field>
          <button class="button plain">
            <Text name="save" />
          </button>
        </form>
      )}
    </div>
  );
}
