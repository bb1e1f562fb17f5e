import type { ComponentChildren } from 'preact';
import { CopyButton } from '../copy.tsx';
import { useDownload } from '../download.ts';
import { FaultNote } from '../fault-note.tsx';
import { Text, useLanguage } from '../language.tsx';
import { queryOf } from '../place.tsx';
import { publicAddress } from '../site.ts';

/** The ways to take a record away, after any other action. */
export function RecordActions({ id, children }: { id: string; children?: ComponentChildren }) {
  const lang = useLanguage() === 'en' ? 'en' : 'zh';
  // So that the file has the date that the page shows.
  const query = queryOf({ lang, tz: Intl.DateTimeFormat().resolvedOptions().timeZone });
  const { waiting, fault, save } = useDownload();
  return (
    <>
      <div class="actions" aria-busy={waiting}>
        {children}
        {(['xlsx', 'html', 'json'] as const).map((type) => (
          <button
            key={type}
            type="button"
            class={type === 'json' ? 'quiet' : 'button plain'}
            onClick={save(`records/${id}.${type}${query}`, `record-${id}.${type}`)}
          >
            <Text name={`download.${type}`} />
          </button>
        ))}
        <CopyButton name="copyLink" text={publicAddress(`records/${id}`)} />
      </div>
      <FaultNote fault={fault} during="records" />
    </>
  );
}
