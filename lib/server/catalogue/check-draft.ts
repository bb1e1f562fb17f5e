import { z } from 'zod';
import { draftResultSchema } from '../../contract/draft.ts';
import {
  asReplySource,
  draftMarkdown,
  examine,
  isWholeAnswer,
  type WholeText,
} from '../../evidence/index.ts';
import { CallError } from '../call-error.ts';
import { listArgument, textArgument } from './arguments.ts';
import { auditedFindings } from './audited-findings.ts';
import { type Context, defineTool } from './definitions.ts';
import { findCitation } from './source-resource.ts';

const MAX_DRAFT_CHARS = 20_000;
const MAX_URIS = 100;
const MAX_PASSAGES_CHARS = 500_000;

export const checkDraftTool = defineTool({
  name: 'check_draft',
  title: 'Check a draft',
  description:
    'Compares your own text with passages that search_regulations returned, and reports each statement that differs ' +
    'from them. Use it before you hand over a rewritten answer. Quick. It compares wording, and can miss errors.',
  annotations: { readOnlyHint: true, idempotentHint: true, openWorldHint: false },
  input: z.object({
    draft: textArgument('draft', {
      what: 'the text to check',
      max: MAX_DRAFT_CHARS,
      ifTooLong: 'Check it in parts.',
      description: 'Your text. In it, [n] cites the nth of uris',
    }),
    uris: listArgument('uris', {
      what: 'uris of sources from search_regulations',
      max: MAX_URIS,
      description: "The sources' uris, in the order that the draft numbers them",
    }),
  }),
  output: draftResultSchema,
  async run({ draft, uris }, context, ignored) {
    context.audit.question = draft;
    const passages = await passagesOf(uris, context);
    const { result, verdicts, display } = examine({
      kind: 'draft',
      question: '',
      reply: { answer: draft, sources: passages.map((passage, i) => asReplySource(passage, uris[i])) },
      maxChars: context.maxChars,
      wantsDisplay: context.wantsDisplay,
    });
    const { statements = [], statements_omitted, warnings, notices = [] } = result;
    const structured = { statements, statements_omitted, warnings, notices: [...notices, ...ignored] };
    Object.assign(context.audit, auditedFindings(structured, verdicts));
    return { structured, text: draftMarkdown(structured), display };
  },
});

async function passagesOf(uris: string[], context: Context): Promise<WholeText[]> {
  const passages: WholeText[] = [];
  let chars = 0;
  for (const uri of uris) {
    const passage = await findCitation(uri, context);
    if (isWholeAnswer(uri, passage)) {
      throw new CallError(
        'invalid',
        "An answer_uri is a model's answer, not a source, so a draft cannot be checked against it. Give only the uris of sources.",
      );
    }
    chars += passage.text.length;
    if (chars > MAX_PASSAGES_CHARS) {
      throw new CallError(
        'invalid',
        `The passages of uris may have ${MAX_PASSAGES_CHARS} characters in all, and these have more. Check the draft in parts, each with the sources that it cites.`,
      );
    }
    passages.push(passage);
  }
  return passages;
}
