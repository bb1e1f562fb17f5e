// The text half of a result. Whatever came from the backend is quoted, or stands within a line that we
// started, so no line of it can pose as one of our headings or warnings.
import type { DraftResult } from '../../contract/draft.ts';
import { OUR_SOURCE_FIELDS, type SearchResult, type Source } from '../../contract/result.ts';
import { oneLine, printable } from '../../text/printable.ts';
import { verdictsMarkdown, warningsMarkdown } from './findings-markdown.ts';
import { LOCATOR_KEYS, locatorOf } from '../read/fields/locator.ts';
import { LAYER_KEYS, lessPassage } from '../read/fields/layers.ts';

const MARKS_FROM_ZERO = "The answer's marks count from zero: its mark 0 means source [1], and so on.";

const OUR_DETAILS = ['doc_id', 'score', 'truncated'];
const NO_DETAILS = new Set(
  [...OUR_SOURCE_FIELDS, ...LOCATOR_KEYS].filter((name) => !OUR_DETAILS.includes(name)),
);

export function resultMarkdown(result: SearchResult): string {
  const { status, answer, sources, marks_from_zero, record_url } = result;
  return joinBlocks([
    status !== 'answered' && `Status: ${status}`,
    warningsMarkdown(result),
    answer.trim() && `## Answer\n${quote(answer)}`,
    marks_from_zero && MARKS_FROM_ZERO,
    sources.length > 0 && verdictsMarkdown(result, false),
    sources.length > 0 && `## Sources\n${sources.map(sourceMarkdown).join('\n\n')}`,
    record_url && `Record of ${answer ? 'this answer' : 'this search'}, for the user: ${oneLine(record_url)}`,
  ]);
}

/** A draft is about to be handed over, so every statement that was not found is named. */
export function draftMarkdown(result: DraftResult): string {
  return joinBlocks([
    warningsMarkdown(result),
    verdictsMarkdown(result, true) || 'No statement was checked.',
  ]);
}

function joinBlocks(blocks: (string | false | undefined)[]): string {
  return blocks.filter(Boolean).join('\n\n');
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
    const value = LAYER_KEYS.includes(name) ? lessPassage(source[name], source.text) : source[name];
    if (value === undefined || NO_DETAILS.has(name)) continue;
    details.push(`${name}: ${typeof value === 'string' ? value : JSON.stringify(value)}`);
  }
  return details.join('; ');
}
