import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import type { RecordRow } from '../../../contract/record.ts';
import { languageOf } from '../../language.ts';
import { timeText } from '../../time.ts';
import { Counts } from '../../verdict.tsx';
import { FaultNote } from '../fault-note.tsx';
import { Text, useLanguage, useTexts } from '../language.tsx';
import { type Filters, Link, useTitle } from '../place.tsx';
import { Progress } from '../progress.tsx';
import { useLoaded } from '../use-task.ts';
import { FilterForm } from './filter-form.tsx';
import { listRecords } from './requests.ts';

/** One page of records, newest first. `cameFrom` is the record that was open last. */
export function RecordList({ filters, cameFrom }: { filters: Filters; cameFrom: string | undefined }) {
  const { q, verdict, kind, user, before } = filters;
  const { value: listed, waiting, fault, reload } = useLoaded(filters, (call) => listRecords(filters, call));
  const heading = useRef<HTMLHeadingElement>(null);
  const narrowed = Boolean(q || verdict || kind || user || before);
  useTitle([q, useTexts().recordsTitle].filter(Boolean).join(' · '));
  useLayoutEffect(() => {
    if (!document.activeElement?.closest('form')) heading.current?.focus();
  }, [before]);
  useEffect(() => document.getElementById(`record-${cameFrom}`)?.focus(), [listed === undefined]);

  return (
    <main class="records">
      <div class="intro">
        <h1 ref={heading} tabIndex={-1}>
          <Text name="recordsTitle" />
        </h1>
      </div>
      <section class="panel">
        <FilterForm filters={filters} auditor={Boolean(listed?.auditor || user)} />
        <FaultNote fault={fault} during="records" onRetry={reload} />
        <Progress text={waiting && !listed && 'searching'} />
        <div aria-busy={waiting}>
          <div role="status">
            {listed?.incomplete ? (
              <p class="notice">
                <Text name="incomplete" />
                <button type="button" class="quiet" onClick={reload}>
                  <Text name="tryAgain" />
                </button>
              </p>
            ) : (
              listed?.records.length === 0 &&
              !waiting && (
                <p class="empty">
                  <Text
                    name={listed.auditor && !user ? 'noOwnRecords' : narrowed ? 'noMatches' : 'noRecords'}
                  />
                </p>
              )
            )}
          </div>
          <ol>
            {listed?.records.map((row) => (
              <Row key={row.id} row={row} withUser={Boolean(user)} />
            ))}
          </ol>
          <p class="paging">
            {before && (
              <Link class="quiet" to={{ page: 'list', filters: { ...filters, before: '' } }}>
                <Text name="newestRecords" />
              </Link>
            )}
            {listed?.next && (
              <Link class="button plain" to={{ page: 'list', filters: { ...filters, before: listed.next } }}>
                <Text name="olderRecords" />
              </Link>
            )}
          </p>
        </div>
      </section>
    </main>
  );
}

function Row({ row, withUser }: { row: RecordRow; withUser: boolean }) {
  const { id, time, question, kind, verdicts = {} } = row;
  const language = useLanguage();
  return (
    <li>
      <Link id={`record-${id}`} to={{ page: 'record', id }} lang={question ? languageOf(question) : language}>
        {question ?? <Text name="damagedRecord" />}
      </Link>
      <p class="facts">
        {kind && (
          <span class="kind" data-kind={kind}>
            <Text name={`kind.${kind}`} />
          </span>
        )}
        {withUser && <bdi>{row.username ?? row.user}</bdi>}
        <time dateTime={time}>{timeText(time)}</time>
      </p>
      <Counts counts={verdicts} v={2} language={language} />
    </li>
  );
}
