import { z } from 'zod';
import type { Reply } from '../../evidence/reply.ts';
import { parseJson } from '../../text/json.ts';
import { type Finding, verdicts } from '../finding.ts';

const { pass, warn, fail } = verdicts('sources');

const LABEL = /(^|_)(id|title|name|url|path|type|score)$/i;
const rawReply = z.object({ sources: z.array(z.record(z.string(), z.unknown()).catch({})) });

/** Reports the fields of real sources, and which of them the sidecar took the passage from. */
export function checkSources({ sources }: Reply, body: Uint8Array): Finding {
  if (sources.length === 0) {
    return warn(
      'The answer had no sources, so their fields are unknown.',
      "Check that the backend's library is loaded.",
    );
  }
  const fields = (rawReply.safeParse(parseJson(body)).data?.sources ?? []).flatMap((source) =>
    Object.entries(source),
  );
  const seen = `Fields: ${[...new Set(fields.map(([name]) => name))].join(', ') || 'none'}.`;

  const source = sources.find(({ text }) => text !== '');
  if (!source) {
    const [likely] = fields
      .flatMap(([name, value]) =>
        typeof value === 'string' && value && !LABEL.test(name) ? [{ name, value }] : [],
      )
      .sort((a, b) => b.value.length - a.value.length);
    const message = `${seen} None is known to hold the passage, so figures cannot be checked.`;
    return likely
      ? fail(message, `If the longest, "${likely.name}", is the passage, set BACKEND_TEXT_KEY=${likely.name}`)
      : warn(message, "Have the backend send each passage's text.");
  }

  // The parser passes on every field but the one that it took.
  const others = new Set(source.fields.map(([name]) => name));
  const key = fields.find(
    ([name, value]) => value === source.text && !others.has(name) && name !== 'doc_title',
  )?.[0];
  const message = `${seen} The passage is ${key === undefined ? 'the source itself' : `in "${key}"`}.`;
  return sources.some(({ title }) => title !== undefined)
    ? pass(message)
    : warn(
        `${message} No source has a doc_title, so citations name no document.`,
        'Have the backend send doc_title.',
      );
}
