import type { ComponentChildren } from 'preact';
import { Text } from './language.tsx';
import type { TextName } from './texts-en.ts';

/** An input with its label above it. */
export function Field({ label, children }: { label: TextName; children: ComponentChildren }) {
  return (
    <label>
      <span>
        <Text name={label} />
      </span>
      {children}
    </label>
  );
}
