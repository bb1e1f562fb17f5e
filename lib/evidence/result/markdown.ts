// The text half of a result. Whatever came from the backend is quoted, or stands within a line that we
// started, so no line of it can pose as one of our headings or warnings.
import { oneLine, printable } from '../../text/printable.ts';
import { LOCATOR_KEYS, locatorOf } from './locator.ts';
import { OUR_SOURCE_FIELDS, type SearchResult, type Source } from '../../contract/result.ts';

const OUR_DETAILS = ['doc_id', 'score', 'truncated'];
const NO_DETAILS = new Set(
  [...OUR_SOURCE_FIELDS, ...LOCATOR_KEYS].filter((name) => !OUR_DETAILS.includes(name)),
);

export function resultMarkdown({ status, answer, sources, warnings }: SearchResult): string {
  const blocks: string[] = [];
  if (status !== 'answered') blocks.push(`Status: ${status}`);
  if (warnings.length > 0) {
    blocks.push(
      ['## Warnings', ...warnings.map(({ code, message }) => `- ${code}: ${oneLine(message)}`)].join('\n'),
    );
  }
  if (status !== 'pending')
    blocks.push(`## Answer\n${answer.trim() ? quote(answer) : 'The answer is empty.'}`);
  if (sources.length > 0) blocks.push(`## Sources\n${sources.map(sourceMarkdown).join('\n\n')}`);
  return blocks.join('\n\n');
}

export function quote(text: string): string {
  return `> ${printable(text).replaceAll('\n', '\n> ')}`;
}

export function titleOf({ doc_title, doc_id }: { doc_title?: string; doc_id?: string }): string {
  return oneLine(doc_title ?? doc_id ?? '') || 'Untitled';
}

function sourceMarkdown(source: Source): string {
  const citation = oneLine(`[${source.n}] ${[titleOf(source), ...locatorOf(source)].join(', ')}`);
  const details = detailsOf(source);
  const address = oneLine(details ? `uri: ${source.uri} (${details})` : `uri: ${source.uri}`);
  const heading = `${citation}\n${address}`;
  return source.text ? `${heading}\n${quote(source.text)}` : heading;
}

function detailsOf(source: Source): string {
  const details: string[] = [];
  for (const name of Object.keys(source)) {
    const value = source[name];
    if (value === undefined || NO_DETAILS.has(name)) continue;
    details.push(`${name}: ${typeof value === 'string' ? value : JSON.stringify(value)}`);
  }
  return details.join('; ');
}
