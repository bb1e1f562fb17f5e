import type { TargetedSubmitEvent } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { languageOf } from '../language.ts';
import { Text } from './language.tsx';
import { withWrongFigure } from './wrong-figure.ts';

interface Props {
  original: string;
  /** The text that the evidence below the form is about. */
  shown: string;
  waiting: boolean;
  /** The sources must be fetched again before the next check. */
  expired: boolean;
  onCheck: (draft: string) => void;
  onClose: () => void;
}

export function DraftForm({ original, shown, waiting, expired, onCheck, onClose }: Props) {
  const [draft, setDraft] = useState(original);
  const input = useRef<HTMLTextAreaElement>(null);
  const submit = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    // Else a long answer opens at its end.
    input.current?.setSelectionRange(0, 0);
    input.current?.focus();
  }, []);
  // Offered only before the first edit, so that no planted error can hide in a user's own work.
  const example = draft === original ? withWrongFigure(original) : undefined;

  function showCatch(wrong: string) {
    setDraft(wrong);
    onCheck(wrong);
    // The button that has the focus goes away.
    submit.current?.focus();
  }

  function onSubmit(event: TargetedSubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    if (!waiting) onCheck(draft);
  }

  return (
    <form class="draft" method="post" aria-busy={waiting} onSubmit={onSubmit}>
      <fieldset class="fields">
        <label>
          <span>
            <Text name="draft" />
          </span>
          <textarea
            ref={input}
            rows={5}
            lang={languageOf(original)}
            value={draft}
            autocomplete="off"
            required
            onInput={(event) => setDraft(event.currentTarget.value)}
          />
        </label>
      </fieldset>
      <div class="actions">
        <button ref={submit} class="button">
          <Text name={expired ? 'askAndCheck' : 'check'} />
        </button>
        {example && (
          <button type="button" class="button plain" onClick={() => showCatch(example)}>
            <Text name="showCatch" />
          </button>
        )}
        <button type="button" class="quiet" onClick={onClose}>
          <Text name="discardDraft" />
        </button>
        <p role="status">
          {draft === shown ? (
            draft !== original && <Text name="checked" />
          ) : (
            <Text name="changedSinceCheck" />
          )}
        </p>
      </div>
    </form>
  );
}
