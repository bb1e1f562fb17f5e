import { z } from 'zod';
import { noticeSchema } from '../../contract/notice.ts';
import { CallError } from '../call-error.ts';
import { isWholeAnswer, locatorOf, quote, titleOf } from '../../evidence/index.ts';
import { characterStart } from '../../text/cut.ts';
import { oneLine } from '../../text/printable.ts';
import { integerArgument } from './arguments.ts';
import { defineTool } from './definitions.ts';
import { findPassage, noticesOfAge } from './passages.ts';

const END_OF_PASSAGE = 'This is the end of this passage. The article may go on in another one.';
const END_OF_ANSWER = 'This is the end of the answer.';

export const readSource = defineTool({
  name: 'read_source',
  title: 'Read a source',
  description: 'Reads the whole of a passage that a search returned, a page at a time. Quick.',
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
    note: z.string().optional(),
    sha256: z.string().describe('Of the whole passage, in UTF-8'),
    doc_id: z.string().optional(),
    doc_title: z.string().optional(),
    clause: z.string().optional(),
    page: z.string().optional(),
    status: z.string().optional(),
    notices: z.array(noticeSchema).optional(),
    untrusted_content: z.boolean(),
  }),
  async run({ uri, offset, ignored }, call, services) {
    const passage = await findPassage(uri, call, services);
    const { text: whole, sha256, doc_id, doc_title, clause, page, status } = passage;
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
    const ending = isWholeAnswer(uri, passage) ? END_OF_ANSWER : END_OF_PASSAGE;
    const note = next_offset ? undefined : ending;
    const notices = [...noticesOfAge(passage), ...ignored];
    const lines = [
      `Source: ${oneLine([titleOf(passage), ...locatorOf({ clause, page })].join(', '))}`,
      status && `Status: ${oneLine(status)}`,
      `sha256: ${sha256}`,
      `${quote(text)}\n`,
      note ?? `More follows: call read_source with next_offset ${next_offset} as offset.`,
      ...notices.map(({ code, message }) => `${code}: ${message}`),
    ];
    return {
      structured: {
        text,
        next_offset,
        note,
        sha256,
        doc_id,
        doc_title,
        clause,
        page,
        status,
        notices: notices.length > 0 ? notices : undefined,
        untrusted_content: true,
      },
      text: lines.filter(Boolean).join('\n'),
    };
  },
});
