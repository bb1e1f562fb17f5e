import { z } from 'zod';
import { draftResultSchema } from '../../contract/draft.ts';
import { asReplySource, draftMarkdown, isWholeAnswer, type WholeText } from '../../evidence/index.ts';
import { CallError } from '../call-error.ts';
import type { Call } from '../call.ts';
import { listArgument, textArgument } from './arguments.ts';
import { auditedFindings } from './audited-findings.ts';
import { defineTool } from './definitions.ts';
import type { Services } from './services.ts';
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
  async run({ draft, uris, ignored }, call, services) {
    call.audit.question = draft;
    const passages = await passagesOf(uris, call, services);
    const { result, verdicts, display } = await services.checks.examine(
      {
        kind: 'draft',
        question: '',
        reply: { answer: draft, sources: passages.map((passage, i) => asReplySource(passage, uris[i])) },
        maxChars: services.settings.RESULT_MAX_CHARS,
        wantsDisplay: call.wantsDisplay,
      },
      call.caller.id,
    );
    const { statements = [], statements_omitted, warnings, notices = [] } = result;
    const structured = { statements, statements_omitted, warnings, notices: [...notices, ...ignored] };
    Object.assign(call.audit, auditedFindings(structured, verdicts));
    return { structured, text: draftMarkdown(structured), display };
  },
});

async function passagesOf(uris: string[], call: Call, services: Services): Promise<WholeText[]> {
  const passages: WholeText[] = [];
  let chars = 0;
  for (const uri of uris) {
    const passage = await findCitation(uri, call, services);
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
