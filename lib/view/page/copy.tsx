import { useEffect, useState } from 'preact/hooks';
import { Text } from './language.tsx';
import type { TextName } from './texts-en.ts';

const OUTCOME_SHOWN_MS = 2000;

/** Copies `text`, and says for a moment whether that worked. */
export function CopyButton({ name, text }: { name: TextName; text: string }) {
  const [outcome, setOutcome] = useState<'copied' | 'copyFailed'>();
  useEffect(() => {
    if (!outcome) return undefined;
    const timer = setTimeout(() => setOutcome(undefined), OUTCOME_SHOWN_MS);
    return () => clearTimeout(timer);
  }, [outcome]);

  const onClick = () => void copy(text).then((copied) => setOutcome(copied ? 'copied' : 'copyFailed'));
  return (
    <button type="button" class="quiet" aria-live="polite" onClick={onClick}>
      <Text name={outcome ?? name} />
    </button>
  );
}

async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Browsers offer navigator.clipboard only on https and localhost, and most intranets are neither.
    const focused = document.activeElement;
    const carrier = document.createElement('textarea');
    Object.assign(carrier, { className: 'unseen', readOnly: true, value: text });
    document.body.append(carrier);
    carrier.select();
    const copied = document.execCommand('copy');
    carrier.remove();
    if (focused instanceof HTMLElement) focused.focus();
    return copied;
  }
}
