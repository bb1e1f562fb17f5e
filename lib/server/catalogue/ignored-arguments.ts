import type { Notice } from '../../contract/notice.ts';
import { shorten } from '../../text/cut.ts';
import { isRecord } from '../../text/json.ts';
import { oneLine } from '../../text/printable.ts';

const MAX_NAMED = 5;
const MAX_NAME_CHARS = 40;

/** A notice of the arguments that a tool does not know. The user may believe that one of them filtered. */
export function ignoredArguments(args: unknown, known: string[]): Notice[] {
  const names = isRecord(args) ? Object.keys(args).filter((name) => !known.includes(name)) : [];
  if (names.length === 0) return [];
  const named = names
    .slice(0, MAX_NAMED)
    .map((name) => JSON.stringify(shorten(oneLine(name.toWellFormed()), MAX_NAME_CHARS)));
  const more = names.length > MAX_NAMED ? ` and ${names.length - MAX_NAMED} more` : '';
  const message = `Ignored ${named.join(', ')}${more}: nothing was filtered or changed. This tool takes only ${new Intl.ListFormat('en-GB').format(known)}.`;
  return [{ code: 'ignored_argument', message }];
}
