// The first step: raw text to statements and provisions.
import type { ReplySource } from '../reply.ts';
import type { Fact } from './figures/figure.ts';
import { toPassages, toPlain } from './plain/to-plain.ts';
import { factsOf, labelSources, type Library, readLibrary } from './sources.ts';
import { type Answer, readAnswer } from './statements.ts';

export interface Texts {
  question: string;
  answer: string;
  isDraft: boolean;
  sources: ReplySource[];
}

export interface Reading {
  question: Answer;
  /** What the question states. */
  asked: Set<Fact>;
  answer: Answer;
  library: Library;
}

export function read({ isDraft, sources, ...texts }: Texts): Reading {
  // A draft's title is the writer's own, and asks nothing.
  const question = readAnswer(toPlain(isDraft ? '' : texts.question), false, new Set());
  const asked = new Set(
    factsOf(
      question.plain.text,
      question.statements.flatMap(({ figures }) => figures),
    ),
  );
  return {
    question,
    asked,
    answer: readAnswer(toPlain(texts.answer, { isDraft }), isDraft, asked),
    library: readLibrary(labelSources(sources, toPassages(sources.map(({ text }) => text)))),
  };
}

/** The same texts with nothing read in them, which is quick however long they are. */
export function skim({ answer, isDraft, sources }: Texts): Reading {
  const unread = (text: string): Answer => {
    return {
      plain: toPlain(text, { maxChars: 0 }),
      isDraft,
      marks: [],
      statements: [],
      laterFigures: [],
      stated: new Map(),
      read: 'in part',
    };
  };
  const labelled = labelSources(
    sources,
    toPassages(
      sources.map(({ text }) => text),
      0,
    ),
  );
  return {
    question: unread(''),
    asked: new Set(),
    answer: unread(answer),
    library: { sources: labelled, facts: new Set(), letters: '', read: 'in part' },
  };
}
