import { z } from 'zod';
import { noticeSchema } from '../../contract/notice.ts';
import { CallError } from '../call-error.ts';
import { quote, titleOf } from '../../evidence/index.ts';
import { characterStart } from '../../text/cut.ts';
import { integerArgument } from './arguments.ts';
import { defineTool } from './definitions.ts';
import { findCitation } from './source-resource.ts';

export const readSource = defineTool({
  name: 'read_source',
  title: 'Read a source',
  description: 'Reads the whole of a passage that search_regulations returned, a page at a time. Quick.',
  annotations: { readOnlyHint: true, idempotentHint: true, openWorldHint: false },
  input: z.object({
    uri: z
      .string('uri is required: the uri of a source from search_regulations.')
      .trim()
      .describe("A source's uri, or answer_uri"),
    offset: integerArgument('offset', {
      min: 0,
      fallback: 0,
      description: "The previous page's next_offset",
    }),
  }),
  output: z.object({
    text: z.string(),
    next_offset: z.int().min(1).optional(),
    sha256: z.string().describe('Of the whole passage, in UTF-8'),
    doc_id: z.string().optional(),
    doc_title: z.string().optional(),
    notices: z.array(noticeSchema).optional(),
    untrusted_content: z.boolean(),
  }),
  async run({ uri, offset, ignored }, call, services) {
    const { text: whole, sha256, doc_id, doc_title } = await findCitation(uri, call, services);
    const source = { sha256, doc_id, doc_title };
    if (offset > whole.length) {
      throw new CallError(
        'invalid',
        `offset must be from 0 to ${whole.length} for this source; got ${offset}.`,
      );
    }
    const start = characterStart(whole, offset);
    const end = characterStart(whole, start + services.settings.RESULT_MAX_CHARS);
    const text = whole.slice(start, end);
    const next_offset = end < whole.length ? end : undefined;
    const next = next_offset
      ? `More follows: call read_source with next_offset ${next_offset} as offset.`
      : 'This is the end.';
    const notes = ignored.map(({ code, message }) => `\n${code}: ${message}`).join('');
    return {
      structured: {
        text,
        next_offset,
        ...source,
        notices: ignored.length > 0 ? ignored : undefined,
        untrusted_content: true,
      },
      text: `Source: ${titleOf(source)}\nsha256: ${source.sha256}\n${quote(text)}\n\n${next}${notes}`,
    };
  },
});
