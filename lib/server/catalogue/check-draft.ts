import { z } from 'zod';
import { draftResultSchema } from '../../contract/draft.ts';
import type { Notice } from '../../contract/notice.ts';
import { asReplySource, draftMarkdown, isWholeAnswer, urisIn } from '../../evidence/index.ts';
import { oneLine } from '../../text/printable.ts';
import { CallError } from '../call-error.ts';
import type { Call } from '../call.ts';
import { charsIn, MAX_PASSAGES_CHARS, type Passage } from '../records/index/find-passages.ts';
import { listArgument, textArgument } from './arguments.ts';
import { auditedFindings } from './audited-findings.ts';
import { defineTool } from './definitions.ts';
import { lookUp, noticesOfAge, SEARCH_AGAIN } from './passages.ts';
import { recordLink } from './record-link.ts';
import type { Services } from './services.ts';

const MAX_DRAFT_CHARS = 20_000;
const MAX_TITLE_CHARS = 200;
const MAX_URIS = 100;

const IN_PARTS = 'Check the draft in parts, each with the sources that it cites.';

const RECORDS_OFF: Notice = {
  code: 'not_recorded',
  message:
    'The draft was not saved, because records are off. Tell the user; the operator can set RECORDS_DIR.',
};

export const checkDraftTool = defineTool({
  name: 'check_draft',
  title: 'Check a draft',
  description:
    'Compares your own text with passages that searches returned, and reports each statement that differs from them. ' +
    'Use it before you hand over a rewritten answer. Quick. It compares wording, and can miss errors. ' +
    'If the user will file the text, give save_as, and hand over that one link.',
  annotations: { readOnlyHint: true, idempotentHint: true, openWorldHint: false },
  input: z.object({
    draft: textArgument('draft', {
      what: 'the text to check',
      max: MAX_DRAFT_CHARS,
      ifTooLong: 'Check it in parts.',
      description: 'Your text. Cite a source as [its uri], or as [n] for the nth of uris',
    }),
    uris: optional(
      listArgument('uris', {
        what: 'uris of sources',
        max: MAX_URIS,
        description: "The sources' uris, in the order that the draft numbers them",
      }),
    ),
    save_as: optional(
      textArgument('save_as', {
        what: 'a title',
        max: MAX_TITLE_CHARS,
        ifTooLong: 'It is only a title.',
        description: 'A title, to save the draft as a record',
      }),
    ),
  }),
  output: draftResultSchema,
  async run({ draft, uris: listed = [], save_as, ignored }, call, services) {
    const { caller, wantsDisplay, audit } = call;
    const { settings, checks, records } = services;
    audit.question = draft;
    const uris = [...listed, ...urisIn(draft).filter((uri) => !listed.includes(uri))];
    refuseOtherNumbers(draft, uris);
    const passages = await passagesOf(uris, listed.length, call, services);
    audit.sources = passages;

    const { result, verdicts, display, whole } = await checks.examine(
      {
        kind: 'draft',
        question: oneLine(save_as ?? '').trim(),
        reply: {
          answer: draft,
          sources: passages.map((passage) => asReplySource(passage.source ?? passage, passage.uri)),
        },
        maxChars: settings.RESULT_MAX_CHARS,
        notices: passages.flatMap((passage, i) => noticesOfAge(passage, i + 1)),
        wantsDisplay,
        wantsWhole: save_as !== undefined && records !== undefined && caller.named,
      },
      caller.id,
    );
    const saved = whole && (await records?.saveDraft(whole, passages, call));
    audit.record = saved;
    const { notice, ...link } = records ? recordLink(saved, call, services) : { notice: RECORDS_OFF };

    const { statements = [], statements_omitted, warnings } = result;
    const notices = [...(result.notices ?? []), ...(save_as && notice ? [notice] : []), ...ignored];
    const sources = uris.map((uri, i) => ({ n: i + 1, uri }));
    const structured = { statements, statements_omitted, warnings, notices, sources, ...link };
    Object.assign(audit, auditedFindings(structured, verdicts));
    const text = [
      draftMarkdown(structured),
      // The model knows the numbers that it gave itself.
      sources
        .slice(listed.length)
        .map(({ n, uri }) => `[${n}] is ${uri}`)
        .join('\n'),
      'record_url' in link && `Record of this draft, for the user: ${link.record_url}`,
    ];
    return { structured, text: text.filter(Boolean).join('\n\n'), display };
  },
});

/** Models also write "nothing" as null, false, an empty list, or one of those in a string. */
function optional<Schema extends z.ZodType>(schema: Schema) {
  const isNothing = (value: unknown) =>
    /^(null|none|false|\[\]|)$/i.test(
      typeof value === 'string' ? value.trim() : (JSON.stringify(value) ?? ''),
    );
  return z.preprocess((value) => (isNothing(value) ? undefined : value), schema.optional()).optional();
}

/** A list of references such as "[2]: URI" that numbers a source otherwise would make every [2] cite the wrong law. */
function refuseOtherNumbers(draft: string, uris: string[]): void {
  for (const [, n, rest = ''] of draft.matchAll(/^[-* ]{0,6}\[(\d{1,3})\](?!\()(.*)/gm)) {
    const [uri] = urisIn(rest.replace(/。.*/, ''));
    if (uri === undefined || uris.indexOf(uri) + 1 === Number(n)) continue;
    throw new CallError(
      'invalid',
      `The draft lists ${uri} as [${n}], but it is number ${uris.indexOf(uri) + 1}. Give uris in the order of the draft's numbers, or cite each source as [its uri].`,
    );
  }
}

/** The first `listed` of the URIs came as the argument, and the others from the draft. */
async function passagesOf(
  uris: string[],
  listed: number,
  call: Call,
  services: Services,
): Promise<Passage[]> {
  if (uris.length === 0)
    throw new CallError(
      'invalid',
      'The draft has no source. Give uris, or cite sources in it as [their uri].',
    );
  if (uris.length > MAX_URIS)
    throw new CallError(
      'invalid',
      `A draft may have ${MAX_URIS} sources, and this has ${uris.length}. ${IN_PARTS}`,
    );
  const passages = await lookUp(uris, call, services);
  if (charsIn(passages) > MAX_PASSAGES_CHARS) {
    throw new CallError(
      'invalid',
      `The passages may have ${MAX_PASSAGES_CHARS} characters in all, and these have more. ${IN_PARTS}`,
    );
  }

  const positions = (isRefused: (passage: Passage | undefined, uri: string) => unknown): string =>
    uris
      .flatMap((uri, i) => {
        if (!isRefused(passages[i], uri)) return [];
        return i < listed ? `number ${i + 1} of uris` : `number ${i + 1} (${uri} in the draft)`;
      })
      .join(', ');
  const unknown = positions((passage) => !passage);
  if (unknown)
    throw new CallError(
      'not_found',
      `These sources are unknown or have expired: ${unknown}. ${SEARCH_AGAIN}`,
    );
  const answers = positions((passage, uri) => passage && isWholeAnswer(uri, passage));
  if (answers) {
    throw new CallError(
      'invalid',
      `An answer_uri is a model's answer, not a source, so a draft cannot be checked against it. Take out ${answers}.`,
    );
  }
  return passages.filter((passage) => passage !== undefined);
}
