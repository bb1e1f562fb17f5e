import type { Reply } from '../../evidence/index.ts';
import { type Finding, verdicts } from '../finding.ts';
import { listing } from './listing.ts';
import { passageField, type SentField } from './sent-fields.ts';

const { pass, warn, fail } = verdicts('sources');

const LABEL = /(^|_)(id|title|name|url|path|type|score)$/i;

/** Reports the fields of real sources, and which of them the sidecar took the passage from. */
export function checkSources({ sources }: Reply, fields: SentField[], textKeys: string[]): Finding {
  if (sources.length === 0) {
    return warn(
      'The answer had no sources, so their fields are unknown.',
      "Check that the backend's library is loaded.",
    );
  }
  const seen = `Fields: ${listing(fields.map(({ name }) => name))}.`;

  const source = sources.find(({ text }) => text !== '');
  if (!source) {
    const [likely] = fields
      .flatMap(({ name, value }) =>
        typeof value === 'string' && value && !LABEL.test(name) ? [{ name, value }] : [],
      )
      .sort((a, b) => b.value.length - a.value.length);
    const message = `${seen} None is known to hold the passage, so figures cannot be checked.`;
    return likely
      ? fail(message, `If the longest, "${likely.name}", is the passage, set BACKEND_TEXT_KEY=${likely.name}`)
      : warn(message, "Have the backend send each passage's text.");
  }

  const message = `${seen} The passage is ${placeOf(passageField(fields, source.text, textKeys))}.`;
  return sources.some(({ title }) => title !== undefined)
    ? pass(message)
    : warn(
        `${message} No source has a doc_title, so citations name no document.`,
        'Have the backend send doc_title.',
      );
}

function placeOf(field: SentField | undefined): string {
  if (!field) return 'the source itself';
  return `in "${field.name}"${field.inner ? ', under metadata or entity' : ''}`;
}
