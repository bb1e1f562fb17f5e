import { shorten } from '../../text/cut.ts';

const MAX_NAMES = 100;
const MAX_NAME_CHARS = 100;

/** Names that the backend chose, each once. */
export function listing(names: string[]): string {
  const distinct = [...new Set(names)];
  const shown = distinct.slice(0, MAX_NAMES).map((name) => shorten(name, MAX_NAME_CHARS));
  const more = distinct.length - shown.length;
  return (shown.join(', ') || 'none') + (more > 0 ? ` and ${more} more` : '');
}
