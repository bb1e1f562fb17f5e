import { useId } from 'preact/hooks';
import { useTexts } from './language.tsx';
import type { TextName } from './texts-en.ts';

interface Props<Value extends string> {
  label: TextName;
  /** The words for each value. */
  options: Record<Value, string>;
  value: Value;
  onChoose: (value: Value) => void;
}

/** A few options in a row, of which one is on. */
export function Choice<Value extends string>({ label, options, value, onChoose }: Props<Value>) {
  const name = useId();
  return (
    <div class="choice" role="radiogroup" aria-label={useTexts()[label]}>
      {(Object.keys(options) as Value[]).map((option) => (
        <label key={option}>
          <input type="radio" name={name} checked={option === value} onChange={() => onChoose(option)} />
          <span>{options[option]}</span>
        </label>
      ))}
    </div>
  );
}
