// What a 200 says of itself, beside its answer and sources.
import { isRecord } from '../../text/json.ts';
import { asText } from './as-text.ts';

const CODE_KEYS = ['code', 'status', 'status_code', 'statusCode', 'error_code', 'errcode', 'retcode'];
const MESSAGE_KEYS = ['message', 'msg', 'errmsg', 'status'];
const ERROR_KEYS = ['errors', 'error_message', 'error_msg', 'errorMessage'];
const FAILED = /^(?:fail(?:ed|ure)?|timeout|失败|错误|异常)$|(?<!no[ _]?)(?:error|exception|unavailable)$/i;
const SUCCEEDED = /^(?:ok|success|succeeded)|成功/i;

const STOP_KEYS = ['finish_reason', 'finishReason', 'stop_reason', 'done_reason'];
const STOPPED_EARLY = /^(?:length|model_length|max_(?:output_)?tokens|content_filter)$/i;

export function reportsFailure(reply: Record<string, unknown>): boolean {
  // Beside an answer, these may tell of a step that failed harmlessly, or just say "ok".
  const lesser = isEmpty(reply.answer) ? ERROR_KEYS.map((key) => reply[key]) : [];
  const errors = [reply.error, ...lesser.filter((each) => !SUCCEEDED.test(asText(each ?? '')))];
  return !errors.every(isEmpty) || saysItFailed(reply);
}

function saysItFailed(reply: Record<string, unknown>): boolean {
  if ([reply.success, reply.ok, reply.status].some((flag) => flag === false || flag === 'false')) return true;
  if (reply.is_error === true || reply.isError === true) return true;
  // Unlike a status of 0, which is the usual code for success.
  if (reply.success === 0 || reply.ok === 0) return true;
  const codes = CODE_KEYS.map((key) => reply[key]).filter(isScalar);
  if (codes.some((code) => FAILED.test(String(code)) || /^(?:[45]\d\d|-\d+)$/.test(String(code))))
    return true;

  // Some services write success as 1 or 10000, so another number counts only where something is missing too.
  const oddCode = codes.some((code) => /^(?!0+$|2\d\d$)\d+$/.test(String(code)));
  const messages = MESSAGE_KEYS.map((key) => reply[key]).filter(isScalar);
  const saysItSucceeded = reply.success === true || messages.some((text) => SUCCEEDED.test(String(text)));
  return oddCode && !saysItSucceeded && (isEmpty(reply.answer) || isEmpty(reply.sources));
}

/** Whether the model was stopped, by its token limit or by a filter, before it had finished. */
export function saysItStoppedEarly(reply: Record<string, unknown>): boolean {
  // Services pass the reason on under many names: metadata, usage, choices.
  const { sources: _sources, ...envelope } = reply;
  const inner = recordsIn(envelope);
  return [envelope, ...inner, ...inner.flatMap(recordsIn)]
    .flatMap((fields) => STOP_KEYS.map((key) => fields[key]))
    .some((reason) => typeof reason === 'string' && STOPPED_EARLY.test(reason));
}

function recordsIn(fields: Record<string, unknown>): Record<string, unknown>[] {
  return Object.values(fields).flat().filter(isRecord);
}

function isScalar(value: unknown): value is string | number {
  return typeof value === 'string' || typeof value === 'number';
}

function isEmpty(value: unknown): boolean {
  if (typeof value === 'string') return value.trim() === '';
  return !value || (typeof value === 'object' && Object.keys(value).length === 0);
}
