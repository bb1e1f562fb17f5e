import { hash } from 'node:crypto';
import type { Caller } from '../caller.ts';
import { errorCode } from '../../errors.ts';
import { printableJson } from '../../text/json.ts';
import type { LineSink } from './line-sink.ts';
import type { Log } from './log.ts';

const FORMAT_VERSION = 1;
const MAX_HELD_LINES = 10_000;

export interface AuditEvent {
  event: 'call' | 'save' | 'record' | 'list' | 'login' | 'unauthorized';
  outcome: string;
  address?: string;
  requestId?: string;
  caller?: Pick<Caller, 'user' | 'username' | 'issuer' | 'role'>;
  method?: string;
  /** The tool, prompt or resource template. */
  tool?: string;
  durationMs?: number;
  question?: string;
  sources?: { doc_id?: string; uri: string; sha256: string }[];
  /** The codes of the result's warnings. */
  warnings?: string[];
  notices?: string[];
  /** How many statements got each verdict. */
  verdicts?: Record<string, number>;
  /** The record that was saved or opened, and the hash of its stored bytes. */
  record?: { id: string; sha256?: string };
  /** Whose records an auditor listed: a user's name or id, or `*`. The words searched for go in `question`. */
  listed?: string;
  /** The records whose rows that listing showed. */
  recordIds?: string[];
  /** The name that an OAuth client gave itself. */
  client?: string;
  /** The origin that its sign-in returns to, which it cannot make up. */
  returnsTo?: string;
  /** How many events this one line stands for. */
  count?: number;
}

/** Writes one versioned JSON line per event. Lines that cannot be written are held, and written once they can be. */
export class Audit {
  readonly #sink: LineSink;
  readonly #log: Log;
  readonly #withQuestionText: boolean;
  readonly #held: string[] = [];
  #lost = 0;

  constructor(sink: LineSink, log: Log, withQuestionText: boolean) {
    this.#sink = sink;
    this.#log = log;
    this.#withQuestionText = withQuestionText;
  }

  /** False if the line is not written yet. It is then held as `audit_failed`, since its result must be withheld. */
  record(event: AuditEvent): boolean {
    if (this.flush() && this.#write(this.#format(event))) return true;
    const withheld = event.event === 'unauthorized' ? event : { ...event, outcome: 'audit_failed' };
    if (this.#held.length < MAX_HELD_LINES)
      this.#held.push(this.#format({ ...withheld, sources: undefined }));
    else this.#lost++;
    return false;
  }

  /** Writes the held lines. True if none is left, which means that the log works. */
  flush(): boolean {
    if (this.#held.length === 0) return true;
    const unwritten = this.#held.findIndex((line) => !this.#write(line));
    this.#held.splice(0, unwritten === -1 ? Infinity : unwritten);
    if (unwritten !== -1) return false;
    this.#log.warn({ lost_lines: this.#lost }, 'the audit log can be written again; calls resume');
    this.#lost = 0;
    return true;
  }

  /** The last chance for held lines: what the audit log still cannot take goes to `fallback`. */
  close(fallback: LineSink): void {
    if (this.flush()) return;
    this.#log.error(
      { held_lines: this.#held.length, lost_lines: this.#lost },
      'the audit log still cannot be written; its held lines follow',
    );
    try {
      for (const line of this.#held.splice(0)) fallback.write(line);
    } catch {
      // Both are gone, and the stop must still end.
    }
  }

  #write(line: string): boolean {
    try {
      this.#sink.write(line);
      return true;
    } catch (error) {
      if (this.#held.length === 0) {
        this.#log.error(
          { code: errorCode(error) },
          'the audit log cannot be written; calls fail until it can',
        );
      }
      return false;
    }
  }

  #format(event: AuditEvent): string {
    const { caller, question } = event;
    const line = printableJson({
      v: FORMAT_VERSION,
      time: new Date().toISOString(),
      event: event.event,
      request_id: event.requestId,
      caller: caller?.user,
      username: caller?.username,
      issuer: caller?.issuer,
      role: caller?.role,
      address: event.address,
      method: event.method,
      tool: event.tool,
      outcome: event.outcome,
      duration_ms: event.durationMs === undefined ? undefined : Math.round(event.durationMs),
      question_sha256: question === undefined ? undefined : hash('sha256', question),
      question: this.#withQuestionText ? question : undefined,
      sources: event.sources?.map(({ doc_id, uri, sha256 }) => ({ doc_id, uri, sha256 })),
      warnings: event.warnings,
      notices: event.notices,
      verdicts: event.verdicts,
      record_id: event.record?.id,
      record_sha256: event.record?.sha256,
      listed_user: event.listed,
      record_ids: event.recordIds,
      client: event.client,
      returns_to: event.returnsTo,
      count: event.count,
    });
    return `${line}\n`;
  }
}
