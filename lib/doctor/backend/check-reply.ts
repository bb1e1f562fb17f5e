import { unmappedGlyphs } from '../../evidence/plain/characters.ts';
import { bareFormulas, formulas } from '../../evidence/plain/formulas.ts';
import { entities, tags } from '../../evidence/plain/html.ts';
import { escapes, strongEmphasis } from '../../evidence/plain/inline-markdown.ts';
import { links } from '../../evidence/plain/links.ts';
import { straySpaces } from '../../evidence/plain/ocr-spaces.ts';
import { pipeTables } from '../../evidence/plain/pipe-tables.ts';
import type { Plain } from '../../evidence/plain/plain.ts';
import { type Changes, rewrite, unchanged } from '../../evidence/plain/rewrite.ts';
import { toPlain, withPassages } from '../../evidence/plain/to-plain.ts';
import { type Reply, withoutReasoning } from '../../evidence/reply.ts';
import { givenPage, isPageKey } from '../../evidence/result/locator.ts';
import { isStatusKey, saysNotInForce } from '../../evidence/result/status.ts';
import { firstMarks } from '../../evidence/statements/answer.ts';
import type { Mark } from '../../evidence/statements/marks.ts';
import { type Finding, verdicts } from '../finding.ts';
import type { SentField } from './sent-fields.ts';

const { pass, warn } = verdicts('reply');

/** Each kind's name, and how it is known. */
type Kinds<T> = Record<string, (item: T) => boolean>;

/** Whether one of the steps to plain text finds something to do. */
const changedBy =
  (...steps: ((plain: Plain) => Changes)[]) =>
  ({ raw }: { raw: string }) =>
    steps.some((step) => step(unchanged(raw)).edits.length > 0);

const hasUnmappedGlyphs = changedBy(unmappedGlyphs);

const hasMarkdown = changedBy(pipeTables, links, strongEmphasis, escapes);

/** The backslashes of a formula are no Markdown. */
const lessFormulas = (raw: string) => rewrite(unchanged(raw), formulas(unchanged(raw))).text;

const IN_TEXT: Kinds<Plain> = {
  HTML: changedBy(tags, entities),
  Markdown: ({ raw }) => hasMarkdown({ raw: lessFormulas(raw) }),
  LaTeX: changedBy(formulas, bareFormulas),
  tables: ({ parts }) => parts.some(({ kind }) => kind === 'table'),
  'inline images': ({ parts }) => parts.some((part) => part.kind === 'image' && part.inline),
  'OCR spaces': changedBy(straySpaces),
  'Kangxi radicals': ({ raw }) => /\p{Radical}/u.test(raw),
  'unmapped glyphs': hasUnmappedGlyphs,
};

const IN_MARKS: Kinds<Mark> = {
  'marks that count from one': ({ ranges, fromZero }) => ranges.length > 0 && !fromZero,
  'marks that count from zero': ({ fromZero }) => fromZero,
  'marks that point at no known source': ({ ranges }) => ranges.length === 0,
};

const IN_FIELDS: Kinds<SentField> = {
  'fields under metadata or entity': ({ inner }) => inner,
  '64-bit ids': ({ value }) => Number.isInteger(value) && !Number.isSafeInteger(value),
  'a page below 1': ({ name, value }) => isPageKey(name) && value !== null && givenPage(value) === undefined,
  'a status that says not in force': ({ name, value }) =>
    isStatusKey(name) && typeof value === 'string' && saysNotInForce(value),
};

/** Says what a real reply holds besides clean text. It warns only where something is lost. */
export function checkReply(reply: Reply, fields: SentField[]): Finding {
  const answer = toPlain(withoutReasoning(reply.answer));
  const passages = withPassages(reply.sources).map(({ passage }) => passage);
  const seen = {
    'the answer': [
      ...(answer.raw === reply.answer ? [] : ["the model's reasoning"]),
      ...kindsIn(firstMarks(answer), IN_MARKS),
      ...kindsIn([answer], IN_TEXT),
    ],
    'the passages': kindsIn(passages, IN_TEXT),
    "the sources' fields": kindsIn(fields, IN_FIELDS),
  };
  const message = Object.entries(seen)
    .map(([where, kinds]) => `In ${where}: ${kinds.join(', ') || 'nothing special'}.`)
    .join(' ');

  if (reply.incomplete) {
    return warn(
      `${message} The model was stopped before the end of its answer.`,
      "Raise the model's output limit in the backend's settings.",
    );
  }
  return passages.some(hasUnmappedGlyphs)
    ? warn(
        `${message} What unmapped glyphs stood for is lost, so it cannot be checked.`,
        'Have the backend parse those documents again, with OCR.',
      )
    : pass(message);
}

function kindsIn<T>(items: T[], kinds: Kinds<T>): string[] {
  return Object.entries(kinds).flatMap(([name, isOne]) => (items.some(isOne) ? name : []));
}
