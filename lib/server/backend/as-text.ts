import { nestsDeeperThan } from '../../text/json.ts';

// JSON.parse takes any depth, but how much of it JSON.stringify can write depends on the version of Node.
const MAX_DEPTH = 500;

/** A string as it is, and any other JSON value as its JSON. Empty for one that is nested too deep. */
export function asText(value: unknown): string {
  if (typeof value === 'string') return value.toWellFormed();
  return nestsDeeperThan(MAX_DEPTH, value) ? '' : JSON.stringify(value);
}
