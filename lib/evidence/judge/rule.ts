import type { Problem } from '../../contract/statement.ts';
import { shorten } from '../../text/cut.ts';
import { oneLine } from '../../text/printable.ts';
import type { Linked, Linking } from '../link/index.ts';
import type { Figure } from '../read/figures/figure.ts';
import type { Span } from '../read/plain/plain.ts';
import type { PhraseIn, Sentence } from '../read/sentence.ts';
import { textOf } from '../read/spans.ts';
import { keysOf } from '../read/terms.ts';
import type { Value } from './values.ts';

/** A statement, with what stands closest to it in the sources. */
export interface Compared extends Linked {
  values: Value[];
  /** Its figures that no source has, and that it did not compute. */
  missing: Figure[];
}

/** Why a statement differs. */
export interface Objection {
  problem: Problem;
  message: string;
  /** The words of the statement that differ. */
  conflict: Span;
  /** The provision that says otherwise, and its words that do, if we are sure of them. */
  against?: { sentence: Sentence; conflict?: Span };
}

export type Rule = (compared: Compared, linking: Linking) => Objection | undefined;

const MAX_SHOWN_CHARS = 60;

/** Some words of a text, for a message. */
export function shown({ text }: { text: string }, span: Span): string {
  const words = textOf(text, span).replace(/[\ufffc\u2063*`]/g, '');
  return `"${shorten(oneLine(words).replace(/[，；。：,;:.]$/, ''), MAX_SHOWN_CHARS)}"`;
}

/** The objection that a provision has other words in the place of the statement's. */
export function saysInstead(
  problem: Problem,
  statement: Sentence,
  said: Span,
  sentence: Sentence,
  instead: Span,
): Objection {
  return {
    problem,
    message: `Source ${sentence.source} says ${shown(sentence, instead)}, not ${shown(statement, said)}.`,
    conflict: said,
    against: { sentence, conflict: instead },
  };
}

/** The first objection to any of the items. */
export function firstOf<T>(items: T[], check: (item: T) => Objection | undefined): Objection | undefined {
  for (const item of items) {
    const objection = check(item);
    if (objection) return objection;
  }
  return undefined;
}

/** The phrases of the near provisions and their lead-ins that share a term with the statement. */
export function nearPhrasesOf({ near, terms }: Linked): PhraseIn[] {
  const keys = keysOf(terms);
  const sentences = new Set(
    near.flatMap((each) => [each, ...each.governors.filter(({ kind }) => kind === 'lead-in')]),
  );
  return [...sentences].flatMap((sentence) =>
    sentence.phrases
      .filter((phrase) => phrase.terms.some(({ key }) => keys.has(key)))
      .map((phrase) => ({ sentence, phrase })),
  );
}
