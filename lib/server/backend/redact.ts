import { shorten } from '../../text/cut.ts';
import { oneLine } from '../../text/printable.ts';

const RUN = 6;
const MAX_CHARS = 500;

/**
 * Makes the backend's error text fit to log. It may echo a question or a token escaped or cut short, so every
 * run of a few characters that it shares with one of `secrets` is masked.
 */
export function redact(detail: string, secrets: (string | undefined)[]): string {
  const text = oneLine(unescaped(detail.slice(0, 4 * MAX_CHARS)));
  const units = text.split('');
  for (const secret of secrets.map((value) => oneLine(unescaped(value ?? ''))).filter(Boolean)) {
    const run = Math.min(RUN, secret.length);
    for (let i = 0; i + run <= text.length; i++) {
      if (secret.includes(text.slice(i, i + run))) units.fill('\0', i, i + run);
    }
  }
  // oxlint-disable-next-line no-control-regex
  return shorten(units.join('').replace(/\0+/g, '[redacted]'), MAX_CHARS).toWellFormed();
}

/** Undoes JSON, Python and URL escapes. */
function unescaped(text: string): string {
  return text
    .replace(/\\+u([\da-f]{4})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)))
    .replace(/(?:(?:%|\\+x)[\da-f]{2})+/gi, (bytes) =>
      Buffer.from(bytes.replace(/[%\\x]/gi, ''), 'hex').toString(),
    )
    .replace(/\\+[nrt]/g, ' ')
    .replaceAll('\\', '');
}
