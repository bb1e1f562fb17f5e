import {
  givenPage,
  isPageKey,
  isStatusKey,
  marksOf,
  markupIn,
  type Reply,
  saysNotInForce,
  withoutReasoning,
} from '../../evidence/index.ts';
import { type Finding, verdicts } from '../finding.ts';
import type { SentField } from './sent-fields.ts';

const { pass, warn } = verdicts('reply');

/** Each kind's name, and how it is known. */
type Kinds<T> = Record<string, (item: T) => boolean>;

const IN_MARKS: Kinds<ReturnType<typeof marksOf>[number]> = {
  'marks that name a clause': ({ label }) => label !== undefined,
  'marks that count from one': ({ ranges, fromZero }) => ranges.length > 0 && !fromZero,
  'marks that count from zero': ({ fromZero }) => fromZero,
  'marks that point at no known source': ({ ranges, label }) => ranges.length === 0 && label === undefined,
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
  const answer = withoutReasoning(reply.answer);
  const passages = markupIn(reply.sources.map(({ text }) => text));
  const seen = {
    'the answer': [
      ...(answer === reply.answer ? [] : ["the model's reasoning"]),
      ...kindsIn(marksOf(answer), IN_MARKS),
      ...markupIn([answer]),
    ],
    'the passages': passages,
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
  return passages.includes('unmapped glyphs')
    ? warn(
        `${message} What unmapped glyphs stood for is lost, so it cannot be checked.`,
        'Have the backend parse those documents again, with OCR.',
      )
    : pass(message);
}

function kindsIn<T>(items: T[], kinds: Kinds<T>): string[] {
  return Object.entries(kinds).flatMap(([name, isOne]) => (items.some(isOne) ? name : []));
}
