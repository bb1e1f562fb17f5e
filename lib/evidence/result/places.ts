// What a cut passage should keep, best first. Every span given out is one in the raw passage.
import type { Figure } from '../figures/figure.ts';
import type { Span } from '../plain/plain.ts';
import { toPlain } from '../plain/to-plain.ts';
import { readAnswer } from '../statements/answer.ts';
import { readLibrary } from '../statements/library.ts';
import { MAX_CHARS } from '../statements/limits.ts';
import type { Sentence } from '../statements/sentence.ts';
import { keysOf, type Term } from '../statements/terms.ts';
import type { Examined, ExaminedSource } from './examine.ts';
import { byImportance } from './statements.ts';

const MAX_LINKED = 120;
const MAX_RELATED = 12;
const MAX_CORES = 3;
/** A figure reads the same in both languages, so it counts as several words. */
const FIGURE_WEIGHT = 10;

/** The sentences of a source that statements are linked to. Each is followed by its conflict, in case it does not fit. */
export function linkedPlaces({ checked }: Examined, { n }: ExaminedSource): Span[] {
  return byImportance(checked.statements)
    .flatMap(({ links }) => links.filter(({ source }) => source === n))
    .slice(0, MAX_LINKED)
    .flatMap((link) => (link.conflict ? [link, link.conflict] : link));
}

/**
 * A passage has no link if it is not cited, or is in another language than the answer. So it also keeps the
 * sentences that share most with the statements that cite it, or else with the whole answer and the question.
 */
export function relatedPlaces({ question, answer }: Examined): (source: ExaminedSource) => Span[] {
  const { statements } = readAnswer(answer, question);
  const all = keysIn([...statements, ...readAnswer(toPlain(question), '').statements]);
  let room = MAX_CHARS;
  return ({ n, passage }) => {
    // As far as the checks read, and no further.
    if (room <= 0) return [];
    room -= passage.text.length;
    const citing = statements.filter(({ marks }) =>
      marks.some(({ ranges }) => ranges.some(([first, last]) => first <= n && n <= last)),
    );
    const wanted = citing.length > 0 ? keysIn(citing) : new Set(all);
    return readLibrary([{ passage, locator: [] }])
      .passages.flatMap(({ sentences, figures }) =>
        sentences.length > 0 ? covering(wanted, sentences) : sharedFigures(wanted, figures),
      )
      .map((span) => passage.rawSpan(span));
  };
}

/**
 * The sentences that share most with `wanted`, less those that add nothing to a better one. Each is followed by its
 * core, in case it does not fit. It uses up `wanted`.
 */
function covering(wanted: Set<string>, sentences: Sentence[]): Span[] {
  const shared = ({ terms }: Sentence) => terms.filter(({ key }) => wanted.has(key));
  const ranked = sentences
    .map((sentence) => ({ sentence, weight: weightOf(shared(sentence)) }))
    .sort((a, b) => b.weight - a.weight);
  const chosen: Span[][] = [];
  for (const { sentence } of ranked) {
    const terms = shared(sentence);
    if (terms.length > 0 && chosen.length < MAX_RELATED) chosen.push([sentence, ...coreOf(terms)]);
    for (const { key } of terms) wanted.delete(key);
  }
  return chosen.flat();
}

/** The first figures, or else the first word. */
function coreOf(terms: Term[]): Term[] {
  const figures = terms.filter(({ figure }) => figure);
  return figures.length > 0 ? figures.slice(0, MAX_CORES) : terms.slice(0, 1);
}

/** For a passage that is too long to be read in sentences: where each wanted figure first stands. */
function sharedFigures(wanted: Set<string>, figures: Figure[]): Span[] {
  return figures.filter(({ states: [key = ''] }) => wanted.delete(key)).slice(0, MAX_RELATED);
}

function weightOf(terms: Term[]): number {
  const distinct = new Map(terms.map(({ key, figure }) => [key, figure ? FIGURE_WEIGHT : 1]));
  return [...distinct.values()].reduce((sum, weight) => sum + weight, 0);
}

function keysIn(sentences: Sentence[]): Set<string> {
  return keysOf(sentences.flatMap(({ terms }) => terms));
}
