// An answer, a draft or a question, read into statements.
import { MODAL } from '../vocabulary/force.ts';
import { LABELS } from '../vocabulary/ignorable.ts';
import { ADVICE_HEADING, OF_THE_LAW, OWN_COLUMN } from '../vocabulary/roles.ts';
import { type Citation, citationsIn } from './citations.ts';
import { type Fact, type Figure, isClaim, isPeriod, isSupported } from './figures/figure.ts';
import { figuresOf } from './figures/find-figures.ts';
import { MAX_ANSWER_CHARS, MAX_CHARS, MAX_FIGURES, MAX_STATEMENTS, upTo } from './limits.ts';
import { findMarks, type Mark } from './marks.ts';
import { readOutline } from './outline.ts';
import type { Plain, Span } from './plain/plain.ts';
import { spanOf } from './plain/rewrite.ts';
import { referencesStart } from './references.ts';
import { refusedPart, rolesOf } from './roles.ts';
import type { Phrase, Sentence } from './sentence.ts';
import { startingIn, textOf } from './spans.ts';
import { MARKED } from './split.ts';
import { wordCount } from './terms.ts';

export interface Statement extends Sentence {
  citations: Citation[];
  /** The phrases that say something of the sources. None in advice or a refusal. */
  claims: Phrase[];
  /** The figures that it gives as facts. */
  claimed: Figure[];
  /** `opening`: it only opens what follows, as a heading does. `aside`: it may rest on no source, as advice may. */
  role: 'claim' | 'aside' | 'opening';
}

export interface Answer {
  plain: Plain;
  isDraft: boolean;
  marks: Mark[];
  statements: Statement[];
  /** The claimed figures that stand past the last statement that was read. */
  laterFigures: Figure[];
  /** How often it gives each value. */
  stated: Map<Fact | undefined, number>;
  /** How far it was read. */
  read: 'in part' | 'figures' | 'statements';
}

const LABEL = new RegExp(LABELS.join('|'), 'gi');
// Like MARKED, it is no word and no space.
const OPENING = '\u2063';
const MAX_HEADING_WORDS = 5;

/** `asked` is what the question states. */
export function readAnswer(plain: Plain, isDraft: boolean, asked: Set<Fact>): Answer {
  const start = plain.text.slice(0, MAX_CHARS);
  const marks = upTo(MAX_FIGURES, findMarks(start)).items;
  const labels = Array.from(masked(start, marks).matchAll(LABEL), spanOf);
  const unworded = [...marks, ...labels].sort((a, b) => a.start - b.start);
  const whole = masked(start, unworded);
  const body = start.slice(0, referencesStart(whole));
  const figures = upTo(MAX_FIGURES, figuresOf({ ...plain, text: body }, unworded));
  const text = whole.slice(0, Math.min(body.length, MAX_ANSWER_CHARS));
  const outline = readOutline(
    { ...plain, text, source: 0, figures: figures.items },
    { governors: [], clauses: [] },
  );
  const sentences = upTo(MAX_STATEMENTS, outline);

  const advice = labels.find((label) => ADVICE_HEADING.test(textOf(start, label)))?.start ?? Infinity;
  const refused = new Set<Fact | undefined>();
  const statements = sentences.items
    .filter((sentence) => /[\p{L}\p{N}\u2063]/u.test(textOf(text, sentence)))
    .map((sentence) => {
      const citations = citationsIn(sentence, startingIn(sentence, marks));
      const claims = claimsOf(sentence, isDraft, asked, refused);
      // Later sentences hold this one among their governors.
      return Object.assign(sentence, {
        citations,
        ...claims,
        role: roleOf(sentence, sentence.start >= advice),
      });
    });
  const unread = { start: sentences.items.at(-1)?.end ?? 0, end: body.length };
  const stated = new Map<Fact | undefined, number>();
  for (const { states } of statements.flatMap(({ claimed }) => claimed))
    stated.set(states[0], (stated.get(states[0]) ?? 0) + 1);
  const hasAllFigures = figures.complete && plain.text.length <= MAX_CHARS;
  const hasAllStatements = sentences.complete && text.length === body.length;
  return {
    plain,
    isDraft,
    marks,
    statements,
    laterFigures: startingIn(unread, figures.items).filter(isClaim),
    stated,
    read: hasAllFigures ? (hasAllStatements ? 'statements' : 'figures') : 'in part',
  };
}

/** A mark belongs to the words before it, but a label or a clause's number may open a sentence. */
function masked(text: string, spans: (Span | Mark)[]): string {
  const before = spans.map((span, i) => {
    const { start, end } = span;
    const opens =
      'ranges' in span
        ? span.label && /^[ :：]?[\p{L}\p{N}“"(（]/u.test(text.slice(end, end + 2))
        : text[start] === '【';
    return text.slice(spans[i - 1]?.end, start) + (opens ? OPENING : MARKED).repeat(end - start);
  });
  return before.join('') + text.slice(spans.at(-1)?.end);
}

/** `refused` is what the refusals so far have repeated. This adds to it. */
function claimsOf(
  sentence: Sentence,
  isDraft: boolean,
  asked: Set<Fact>,
  refused: Set<Fact | undefined>,
): Pick<Statement, 'claims' | 'claimed'> {
  const { text, phrases, figures } = sentence;
  const roles = rolesOf(sentence);
  // "The documents do not mention GB 99999" only repeats the question.
  const repeated = phrases
    .filter((_, i) => roles[i] === 'refusal')
    .flatMap((phrase) =>
      startingIn(refusedPart(text, phrase), figures).filter((each) => isSupported(each, asked)),
    );
  for (const { states } of repeated) refused.add(states[0]);
  // So does the advice that follows it: "Please consult GB 99999 itself".
  const advised = phrases
    .filter((_, i) => roles[i] === 'advice')
    .flatMap((phrase) => phrase.figures.filter(({ states }) => refused.has(states[0])));
  const own = isDraft ? phrases.filter((cell) => isOwnCell(text, cell)) : [];
  const unclaimed = new Set([...repeated, ...advised, ...own.flatMap((cell) => cell.figures)]);
  return {
    claims: phrases.filter((phrase, i) => roles[i] === 'claim' && !own.includes(phrase)),
    claimed: figures.filter((figure) => isClaim(figure) && !unclaimed.has(figure)),
  };
}

/** A cell under 负责人 or 备注, unless it speaks of the law. Under 完成期限, a date is the writer's and a period the law's. */
function isOwnCell(text: string, cell: Phrase): boolean {
  const header = cell.headers
    .slice(0, 1)
    .map((each) => textOf(text, each))
    .join();
  const isLimit = header.includes('限') && cell.figures.some(isPeriod);
  return OWN_COLUMN.test(header) && !isLimit && !OF_THE_LAW.test(header + textOf(text, cell));
}

function roleOf(sentence: Sentence, isAdvised: boolean): Statement['role'] {
  const { kind, text, terms, governors, isSetOff } = sentence;
  const words = textOf(text, sentence);
  if (kind === 'header' || !/[\p{L}\p{N}]/u.test(words)) return 'opening';
  if (kind === 'heading' && (isSetOff || wordCount(terms) <= MAX_HEADING_WORDS)) return 'opening';
  if (kind === 'lead-in') return MODAL.test(words) || words.includes(MARKED) ? 'aside' : 'opening';
  const isAdvice = isAdvised || governors.some((each) => ADVICE_HEADING.test(textOf(text, each)));
  return isAdvice || /[?？]$/.test(words) ? 'aside' : 'claim';
}
