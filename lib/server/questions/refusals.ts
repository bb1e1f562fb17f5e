// Each way that a question can end without reaching the backend.
import { CallError } from '../call-error.ts';

export const queueFull = (limit: 'owner' | 'queue'): CallError =>
  new CallError(
    'busy',
    limit === 'owner'
      ? 'The regulation service is busy, and you have too many questions waiting. Collect their answers first, then ask again.'
      : 'The regulation service is busy, and its queue is full. Try again in a minute.',
  );

export const queuedTooLong = (): CallError =>
  new CallError(
    'busy',
    'The regulation service is busy: the question waited 5 minutes and was not sent. Try again later.',
  );

export const tooManyWaiters = (): CallError =>
  new CallError(
    'busy',
    'The service is busy with this very question, and several calls already wait for it. Wait for one of them.',
  );

export const rateLimited = (perMinute: number, seconds: number): CallError =>
  new CallError(
    'rate_limited',
    `Too many questions: the rate limit is ${perMinute} a minute. Try again in ${seconds} s.`,
  );

export const stopping = (): CallError =>
  new CallError('stopping', 'The server is restarting. Wait a few seconds, then ask again.');

export const hungUp = (): CallError => new CallError('hung_up', 'The client closed the connection.');
