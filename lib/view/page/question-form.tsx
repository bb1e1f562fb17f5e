import type { TargetedKeyboardEvent, TargetedSubmitEvent } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Text, textsIn, useLanguage } from './language.tsx';
import { useSession } from './session.ts';

export function QuestionForm({ onAsk }: { onAsk: (question: string) => void }) {
  const { ready, token } = useSession();
  const input = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    if (token) input.current?.focus();
  }, [token]);

  function onSubmit(event: TargetedSubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    onAsk(input.current?.value.trim() ?? '');
  }

  return (
    <form method="post" onSubmit={onSubmit}>
      <fieldset class="fields" disabled={!ready}>
        <label>
          <span>
            <Text name="question" />
          </span>
          <textarea
            ref={input}
            name="query"
            rows={1}
            placeholder={textsIn(useLanguage()).example}
            enterkeyhint="search"
            autocomplete="off"
            required
            onKeyDown={submitOnEnter}
          />
        </label>
        <button class="button">
          <Text name="ask" />
        </button>
      </fieldset>
    </form>
  );
}

function submitOnEnter(event: TargetedKeyboardEvent<HTMLTextAreaElement>): void {
  // In a Chinese input method, Enter picks the characters. Safari reports that only as key code 229.
  if (event.key !== 'Enter' || event.shiftKey || event.isComposing || event.keyCode === 229) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}
