import type { VNode } from 'preact';
import type { AnswerRecord } from '../contract/record.ts';
import { type Language, languageOf } from './language.ts';
import { textsIn } from './texts/texts.ts';

interface Props {
  record: AnswerRecord;
  /** Of the stored bytes. */
  sha256?: string;
  language: Language;
}

/** What was asked, by whom and when, and what ties the record to the audit log. */
export function RecordHead({ record, sha256, language }: Props): VNode {
  const texts = textsIn(language);
  const { user, role, issuer } = record.asked_by;
  const facts = [
    [texts.askedBy, [user, role, issuer].filter(Boolean).join(' · ')],
    // In UTC, as in the audit log, and the same wherever the record is read.
    [texts.time, `${record.time.slice(0, 19).replace('T', ' ')} UTC`],
    [texts.recordId, record.id],
    [texts.requestId, record.request_id],
    [texts.version, record.sidecar_version],
    [texts.answerHash, record.answer_sha256],
    [texts.recordHash, sha256],
  ];
  return (
    <div class="ev-record" lang={language}>
      <p class="ev-label">{texts.record}</p>
      <h1 lang={languageOf(record.question)}>{record.question}</h1>
      <dl>
        {facts.map(
          ([name, value]) =>
            value && (
              <>
                <dt>{name}</dt>
                <dd>{value}</dd>
              </>
            ),
        )}
      </dl>
    </div>
  );
}
