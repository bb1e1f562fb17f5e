import type { TargetedEvent } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { verdictText } from '../../verdict.tsx';
import { Field } from '../field.tsx';
import { Text, useLanguage, useTexts } from '../language.tsx';
import { type Filters, go } from '../place.tsx';

const EVERYONE = '*';
const VERDICTS = ['differs', 'not_found', 'reworded', 'linked', 'closest', 'not_checked'];
const KINDS = ['answer', 'draft', 'passages'] as const;

/** Shows the filters of the address, and changes the address. A menu takes effect at once. */
export function FilterForm({ filters, auditor }: { filters: Filters; auditor: boolean }) {
  const [language, texts] = [useLanguage(), useTexts()];
  const [typed, setTyped] = useState(filters);
  useLayoutEffect(() => setTyped(filters), [filters]);
  const apply = (changed: Filters = {}) =>
    go({ page: 'list', filters: { ...typed, ...changed, before: '' } });
  const choose = (name: keyof Filters) => (event: TargetedEvent<HTMLSelectElement>) =>
    apply({ [name]: event.currentTarget.value });

  function onSubmit(event: Event) {
    event.preventDefault();
    apply();
  }

  return (
    <form class="fields filters" role="search" onSubmit={onSubmit}>
      <Field label="words">
        <input
          type="search"
          value={typed.q}
          placeholder={texts.wordsExample}
          onInput={(event) => setTyped({ ...typed, q: event.currentTarget.value })}
        />
      </Field>
      <Field label="verdict">
        <select value={typed.verdict} onChange={choose('verdict')}>
          <option value="">{texts.any}</option>
          {VERDICTS.map((verdict) => (
            <option value={verdict}>{verdictText(verdict, 2, language)}</option>
          ))}
        </select>
      </Field>
      <Field label="kind">
        <select value={typed.kind} onChange={choose('kind')}>
          <option value="">{texts.any}</option>
          {KINDS.map((kind) => (
            <option value={kind}>{texts[`kind.${kind}`]}</option>
          ))}
        </select>
      </Field>
      {auditor && (
        <Field label="whose">
          <select value={typed.user ? EVERYONE : ''} onChange={choose('user')}>
            <option value="">{texts.mine}</option>
            <option value={EVERYONE}>{texts.everyones}</option>
          </select>
        </Field>
      )}
      {typed.user && (
        <Field label="onlyUser">
          <input
            value={typed.user === EVERYONE ? '' : typed.user}
            placeholder={texts.nameOrId}
            autocapitalize="none"
            onInput={(event) =>
              setTyped({ ...typed, user: event.currentTarget.value.trimStart() || EVERYONE })
            }
          />
        </Field>
      )}
      <button class="button">
        <Text name="search" />
      </button>
    </form>
  );
}
