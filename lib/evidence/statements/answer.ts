import type { Fact, Figure } from '../figures/figure.ts';
import { findFigures } from '../figures/find-figures.ts';
import type { Plain, Span } from '../plain/plain.ts';
import { toPlain } from '../plain/to-plain.ts';
import { knowledgeOf, isSupported } from './library.ts';
import { MAX_ANSWER_CHARS, MAX_CHARS, MAX_FIGURES, MAX_STATEMENTS, upTo } from './limits.ts';
import { findMarks, type Mark } from './marks.ts';
import { opensAList, readSentences } from './read-sentences.ts';
import { referencesStart } from './references.ts';
import { refusedPart, rolesOf } from './roles.ts';
import type { Phrase, Sentence } from './sentence.ts';
import { startingIn, textOf } from './spans.ts';
import { MARKED } from './split.ts';
import { keysOf, termsOf } from './terms.ts';

export interface Statement extends Sentence {
  marks: Mark[];
  /** The phrases that say something of the sources. None in a heading, advice or a refusal. */
  claims: Phrase[];
  /** Whether it only opens what follows, as a heading or a lead-in does. */
  opens: boolean;
  /** The figures that it gives as facts. */
  claimed: Figure[];
}

export interface Answer {
  plain: Plain;
  question: string;
  /** The keys of the question's terms. */
  asked: Set<string>;
  marks: Mark[];
  /** The figures that it gives as facts. */
  claimed: Figure[];
  statements: Statement[];
  /** Whether the question holds a figure. */
  isAsked: (figure: Figure) => boolean;
  /** How often the answer gives a figure's value as a fact. */
  timesStated: (figure: Figure) => number;
  allFiguresRead: boolean;
  allStatementsRead: boolean;
}

export function readAnswer(plain: Plain, asWritten: string): Answer {
  const question = toPlain(asWritten).text;
  const marks = firstMarks(plain);
  const whole = withoutMarks(plain.text.slice(0, MAX_CHARS), marks);
  const body = plain.text.slice(0, referencesStart(whole));
  const figures = upTo(MAX_FIGURES, findFigures(body, marks));
  const text = whole.slice(0, Math.min(body.length, MAX_ANSWER_CHARS));
  const sentences = upTo(
    MAX_STATEMENTS,
    readSentences({ source: 0, text, parts: plain.parts, figures: figures.items }),
  );

  const inQuestion = knowledgeOf(upTo(MAX_FIGURES, findFigures(question)).items, question);
  const isAsked = (figure: Figure) => isSupported(figure, inQuestion);
  const headings = plain.parts.filter(({ kind }) => kind === 'heading');
  const refused = new Set<Fact | undefined>();
  const statements = sentences.items
    .filter((sentence) => /[\p{L}\p{N}]/u.test(textOf(text, sentence)))
    .map((sentence) => toStatement(sentence, marks, headings, isAsked, refused));
  const unread = { start: sentences.items.at(-1)?.end ?? 0, end: body.length };
  const claimed = [
    ...statements.flatMap((each) => each.claimed),
    ...startingIn(unread, figures.items).filter(isClaim),
  ];
  const stated = new Map<Fact | undefined, number>();
  for (const { states } of claimed) stated.set(states[0], (stated.get(states[0]) ?? 0) + 1);
  return {
    plain,
    question,
    asked: keysOf(termsOf(question, { start: 0, end: question.length })),
    marks,
    claimed,
    statements,
    isAsked,
    timesStated: ({ states }) => stated.get(states[0]) ?? 0,
    allFiguresRead: figures.complete && plain.text.length <= MAX_CHARS,
    allStatementsRead: sentences.complete && text.length === body.length,
  };
}

export function firstMarks(plain: Plain): Mark[] {
  return upTo(MAX_FIGURES, findMarks({ ...plain, text: plain.text.slice(0, MAX_CHARS) })).items;
}

function withoutMarks(text: string, marks: Span[]): string {
  const before = marks.map(
    ({ start, end }, i) => text.slice(marks[i - 1]?.end, start) + MARKED.repeat(end - start),
  );
  return before.join('') + text.slice(marks.at(-1)?.end);
}

const isClaim = ({ needs }: Figure) => needs.length > 0;

function toStatement(
  sentence: Sentence,
  marks: Mark[],
  headings: Span[],
  isAsked: Answer['isAsked'],
  /** What the refusals so far have repeated. This adds to it. */
  refused: Set<Fact | undefined>,
): Statement {
  const { text, phrases, figures, row } = sentence;
  const roles = rolesOf(sentence);
  // "The documents do not mention GB 99999" only repeats the question.
  const repeated = phrases
    .filter((_, i) => roles[i] === 'refusal')
    .flatMap((phrase) => startingIn(refusedPart(text, phrase), figures).filter(isAsked));
  for (const { states } of repeated) refused.add(states[0]);
  // So does the advice that follows it: "Please consult GB 99999 itself".
  const advised = phrases
    .filter((_, i) => roles[i] === 'advice')
    .flatMap((phrase) => startingIn(phrase, figures).filter(({ states }) => refused.has(states[0])));
  const unclaimed = new Set([...repeated, ...advised]);
  const isHeading = startingIn(sentence, headings).length > 0;
  return Object.assign(sentence, {
    marks: startingIn(sentence, marks),
    claims: phrases.filter((_, i) => roles[i] === 'claim'),
    opens:
      isHeading || row?.isHeader === true || opensAList(sentence) || /[?？]$/.test(textOf(text, sentence)),
    claimed: figures.filter((figure) => isClaim(figure) && !unclaimed.has(figure)),
  });
}
