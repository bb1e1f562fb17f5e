import type { VNode } from 'preact';
import type { Language } from './language.ts';
import { failureText } from './texts/failures.ts';
import { textsIn } from './texts/texts.ts';

interface Props {
  outcome: string | undefined;
  /** The sidecar's own words. They hold the request id, which an administrator will ask for. */
  message?: string;
  language: Language;
}

export function Failure({ outcome, message, language }: Props): VNode {
  return (
    <div class="ev-failure" role="alert">
      <p>{failureText(outcome, language)}</p>
      {message && (
        <details>
          <summary>{textsIn(language).details}</summary>
          <p lang="en">{message}</p>
        </details>
      )}
    </div>
  );
}
