import { z } from 'zod';
import { type Notice, noticeSchema } from '../../contract/notice.ts';
import type { ReplySource } from '../../evidence/index.ts';
import { type DocumentList, listDocuments } from '../backend/look-up.ts';
import { CallError } from '../call-error.ts';
import { integerArgument, optionalQuery } from './arguments.ts';
import { auditedFindings } from './audited-findings.ts';
import { defineTool, type Tool } from './definitions.ts';
import { describeDocument, documentLine, documentSchema, type ListedDocument } from './listed-document.ts';

const NAMING_KEY = /name|title|number|code|_no$|编号|标准号/i;

export function listDocumentsTool(path: string): Tool {
  return defineTool({
    name: 'list_documents',
    title: 'List documents',
    description:
      'Lists the documents in the regulation library, with edition, date and legal status where it has them. Quick. ' +
      'Use it to learn whether the library holds a document, and in which edition.',
    annotations: { readOnlyHint: true, idempotentHint: true, openWorldHint: false },
    input: z.object({
      query: optionalQuery('query', 'Words of a title or an id. Leave it out to list all'),
      offset: integerArgument('offset', {
        min: 0,
        fallback: 0,
        description: "The previous page's next_offset",
      }),
    }),
    output: z.object({
      documents: z.array(documentSchema),
      total: z.int().min(0).describe('How many documents match'),
      next_offset: z.int().min(1).optional(),
      notices: z.array(noticeSchema),
      untrusted_content: z.boolean(),
    }),
    async run({ query, offset, ignored }, call, { lookUps, backend, settings }) {
      call.audit.question = query;
      const list = await lookUps.run(call, (token) => listDocuments(backend, path, call, token));
      const matches = matching(list.documents, query);
      const total = matches.length;
      if (offset > total)
        throw new CallError('invalid', `offset must be from 0 to ${total} for this list; got ${offset}.`);

      const documents = firstPage(matches.slice(offset), settings.RESULT_MAX_CHARS);
      const end = offset + documents.length;
      const next_offset = end < total ? end : undefined;
      const notices = [...incompleteness(list), ...ignored];
      Object.assign(call.audit, auditedFindings({ warnings: [], notices }));
      const lines = [
        ...notices.map(({ code, message }) => `${code}: ${message}`),
        documents.length > 0
          ? `Documents ${offset + 1} to ${end} of ${total}${query ? ' that match' : ''}:`
          : `No ${offset > 0 ? 'more ' : ''}documents${query ? ` of the ${list.documents.length} match. It may be there under another name: call again with fewer words, or none` : ' are listed'}.`,
        ...documents.map(documentLine),
        ...(next_offset
          ? [`More follow: call list_documents with next_offset ${next_offset} as offset.`]
          : []),
      ];
      return {
        structured: { documents, total, next_offset, notices, untrusted_content: true },
        text: lines.join('\n'),
      };
    },
  });
}

/** Those with every word of the query in their title or id, whatever the letter case, width, spacing or punctuation. */
function matching(documents: ReplySource[], query = ''): ReplySource[] {
  const wordsOf = (text: string) =>
    text
      .normalize('NFKC')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  const words = [...new Set(wordsOf(query))];
  // R10 is not R100.
  const patterns = words.map((word) => new RegExp(/\d$/.test(word) ? `${word}(?!\\d)` : word));
  return documents.filter(({ title = '', id = '', fields }) => {
    const others = fields.flatMap(([name, value]) =>
      NAMING_KEY.test(name) && typeof value === 'string' ? value : [],
    );
    const names = [title, id, ...others]
      .flatMap((name) => [
        wordsOf(name).join(''),
        wordsOf(name)
          .join(' ')
          .replace(/(?<!\d) | (?!\d)/g, ''),
      ])
      .join(' ');
    return patterns.every((pattern) => pattern.test(names));
  });
}

function firstPage(documents: ReplySource[], maxChars: number): ListedDocument[] {
  const page: ListedDocument[] = [];
  let chars = 0;
  for (const document of documents) {
    const listed = describeDocument(document);
    chars += JSON.stringify(listed).length;
    if (chars > maxChars && page.length > 0) break;
    page.push(listed);
  }
  return page;
}

function incompleteness({ documents, total = 0, partial }: DocumentList): Notice[] {
  if (!partial) return [];
  const whole = total > documents.length ? `of its ${total} documents` : 'documents, and has more';
  const message = `The library listed only ${documents.length} ${whole}, so a document that is not here may still be in it. Tell the user; the operator can raise the limit in BACKEND_DOCUMENTS_PATH.`;
  return [{ code: 'list_incomplete', message }];
}
