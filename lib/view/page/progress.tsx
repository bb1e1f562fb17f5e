import { Text } from './language.tsx';
import type { TextName } from './texts-en.ts';

/** It stays in the page while it is empty, since a screen reader speaks only a change to a status. */
export function Progress({ text, values }: { text: TextName | false; values?: Record<string, number> }) {
  return (
    <p class="progress" role="status">
      {text && <Text name={text} values={values} />}
    </p>
  );
}
