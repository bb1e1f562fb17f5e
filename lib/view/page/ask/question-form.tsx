import type { TargetedKeyboardEvent, TargetedSubmitEvent } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Field } from '../field.tsx';
import { Text, useTexts } from '../language.tsx';
import { useSession } from '../session/session.ts';
import { config } from '../site.ts';
import type { Asking } from './use-asking.ts';

export function QuestionForm({ asking: { typed, setTyped, ask } }: { asking: Asking }) {
  const { ready, token } = useSession();
  const input = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    if (token) input.current?.focus();
  }, [token]);

  function onSubmit(event: TargetedSubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    ask(event.submitter?.getAttribute('name') === 'passages' ? 'find_passages' : 'search_regulations');
  }

  return (
    <form class="question" method="post" onSubmit={onSubmit}>
      <fieldset class="fields" disabled={!ready}>
        <Field label="question">
          <textarea
            ref={input}
            name="query"
            rows={2}
            value={ready ? typed : ''}
            placeholder={useTexts().example}
            enterkeyhint="search"
            autocomplete="off"
            required
            onInput={(event) => setTyped(event.currentTarget.value)}
            onKeyDown={submitOnEnter}
          />
        </Field>
        <button class="button">
          <Text name="ask" />
        </button>
        {config.passages && (
          <button class="button plain" name="passages">
            <Text name="findPassages" />
          </button>
        )}
      </fieldset>
      {config.passages && ready && (
        <p class="hint">
          <Text name="findPassagesHint" />
        </p>
      )}
    </form>
  );
}

function submitOnEnter(event: TargetedKeyboardEvent<HTMLTextAreaElement>): void {
  // In a Chinese input method, Enter picks the characters. Safari reports that only as key code 229.
  if (event.key !== 'Enter' || event.shiftKey || event.isComposing || event.keyCode === 229) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}
