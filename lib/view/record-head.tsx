import type { VNode } from 'preact';
import type { AnswerRecord } from '../contract/record.ts';
import { type Language, languageOf } from './language.ts';
import { kindOf } from './shown.ts';
import { textsIn } from './texts/texts.ts';
import { timeText } from './time.ts';

interface Props {
  record: AnswerRecord;
  language: Language;
}

/** The question or the draft's title, whose it is, and when it was kept. */
export function RecordHead({ record, language, timeZone }: Props & { timeZone?: string }): VNode {
  const { user, username = user } = record.asked_by;
  return (
    <header class="ev-record" lang={language}>
      <h1 lang={languageOf(record.question)}>{record.question}</h1>
      <p class="ev-note">
        {textsIn(language).kinds[kindOf(record)]} · {username} ·{' '}
        <time dateTime={record.time}>{timeText(record.time, timeZone)}</time>
      </p>
    </header>
  );
}

/** What ties the record to the audit log. Few readers need it, so it stands last. `sha256` is of the stored bytes. */
export function RecordFacts({ record, sha256, language }: Props & { sha256?: string }): VNode {
  const texts = textsIn(language);
  const { user, role, issuer } = record.asked_by;
  const facts = [
    [texts.account, [user, role, issuer].filter(Boolean).join(' · ')],
    [texts.recordId, record.id],
    [texts.requestId, record.request_id],
    [texts.version, record.sidecar_version],
    [texts.textHash, record.answer && record.answer_sha256],
    [texts.recordHash, sha256],
  ].filter(([, value]) => value);
  return (
    <dl class="ev-facts" lang={language}>
      {facts.map(([name, value]) => (
        <>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </>
      ))}
    </dl>
  );
}
