import type { Problem } from '../../contract/statement.ts';
import { shorten } from '../../text/cut.ts';
import { oneLine } from '../../text/printable.ts';
import type { Span } from '../plain/plain.ts';
import type { Answer } from '../statements/answer.ts';
import type { Concordance } from '../statements/concordance.ts';
import type { Library } from '../statements/library.ts';
import type { Linked } from '../statements/link.ts';
import type { Sentence } from '../statements/sentence.ts';
import { textOf } from '../statements/spans.ts';
import type { Value } from '../statements/values.ts';

/** All that a check may look at besides its statement. */
export interface Materials {
  answer: Answer;
  library: Library;
  concordance: Concordance;
  isInSources: (words: string) => boolean;
}

/** Spans are in plain text. */
export interface Finding {
  problem: Problem;
  message: string;
  /** The words of the statement that differ. */
  conflict: Span;
  /** The source's sentence that says otherwise, and its words that do. */
  against?: { sentence: Sentence; conflict?: Span };
}

/** A statement, with what stands closest to it in the sources. */
export interface Compared extends Linked {
  values: Value[];
}

export type Check = (compared: Compared, materials: Materials) => Finding | undefined;

const MAX_SHOWN_CHARS = 60;

/** Some words of a sentence, for a message. */
export function shown({ text }: Sentence, span: Span): string {
  const words = textOf(text, span).replace(/[\ufffc*`]/g, '');
  return `"${shorten(oneLine(words).replace(/[，；。：,;:.]$/, ''), MAX_SHOWN_CHARS)}"`;
}

/** The finding that a source's sentence has other words in the place of the statement's. */
export function saysInstead(
  problem: Problem,
  statement: Sentence,
  said: Span,
  sentence: Sentence,
  instead: Span,
): Finding {
  return {
    problem,
    message: `Source ${sentence.source} says ${shown(sentence, instead)}, not ${shown(statement, said)}.`,
    conflict: said,
    against: { sentence, conflict: instead },
  };
}

/** The first finding for any of the items. */
export function firstOf<T>(items: T[], check: (item: T) => Finding | undefined): Finding | undefined {
  for (const item of items) {
    const finding = check(item);
    if (finding) return finding;
  }
  return undefined;
}
