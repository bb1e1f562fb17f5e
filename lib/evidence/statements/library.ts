// The sources of one answer, read once and indexed by their figures.
import type { Fact, Figure } from '../figures/figure.ts';
import { findFigures, findTitleFigures, findUnits } from '../figures/find-figures.ts';
import type { Plain } from '../plain/plain.ts';
import { toPlain } from '../plain/to-plain.ts';
import { type Articles, readArticles } from './articles.ts';
import { MAX_CHARS, MAX_FIGURES, MAX_SOURCE_CHARS, MAX_SOURCE_SENTENCES, upTo } from './limits.ts';
import { readSentences } from './read-sentences.ts';
import type { Sentence } from './sentence.ts';

export interface Source {
  passage: Plain;
  title?: string;
  /** Its clause and page, as a person cites them. */
  locator: string[];
}

export interface Passage {
  /** Counts from 1. */
  n: number;
  plain: Plain;
  title: string;
  figures: Figure[];
  /** Those of its title and locator. Few answers call for them. */
  labelFigures: () => Figure[];
  /** Empty if the sources are too long to compare. */
  sentences: Sentence[];
}

export interface Library {
  passages: Passage[];
  /** Whether every figure was read. */
  complete: boolean;
  /** Whether every sentence was read. */
  comparable: boolean;
  /** Glyphs that a PDF parser could not map are no text. */
  hasText: boolean;
  knows: (fact: Fact) => boolean;
  articles: () => Articles;
}

const MAX_LABEL_CHARS = 500;
const BARE_NUMBER = /^\s*\d{1,4}(?:\.\d{1,4})*\s*$/;

export function readLibrary(sources: Source[]): Library {
  let [chars, count, complete] = [0, 0, true];
  const texts: string[] = [];
  const passages = sources.map(({ passage: plain, title = '', locator }, i): Passage => {
    const text = plain.text.slice(0, Math.max(0, MAX_CHARS - chars));
    const figures = upTo(MAX_FIGURES - count, findFigures(text));
    texts.push(text);
    chars += plain.text.length;
    count += figures.items.length;
    complete &&= figures.complete && chars <= MAX_CHARS;
    return {
      n: i + 1,
      plain,
      title: title.slice(0, MAX_LABEL_CHARS),
      figures: figures.items,
      labelFigures: once(() => [title, ...locator].filter(Boolean).flatMap(figuresOfLabel)),
      sentences: [],
    };
  });
  const comparable = complete && chars <= MAX_SOURCE_CHARS && addSentences(passages);
  const inPassages = knowledgeOf(
    passages.flatMap(({ figures }) => figures),
    texts.join('\n'),
  );
  const inLabels = once(() =>
    knowledgeOf(
      passages.flatMap(({ labelFigures }) => labelFigures()),
      '',
    ),
  );
  return {
    passages,
    complete,
    comparable,
    hasText: passages.some(({ plain }) => /[^\s\ufffd]/.test(plain.text)),
    knows: (fact) => inPassages(fact) || (complete && inLabels()(fact)),
    articles: once(() => readArticles(passages)),
  };
}

function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}

function addSentences(passages: Passage[]): boolean {
  let room = MAX_SOURCE_SENTENCES;
  return passages.every((passage) => {
    const { text, parts } = passage.plain;
    const { items, complete } = upTo(
      room,
      readSentences({ source: passage.n, text, parts, figures: passage.figures }),
    );
    passage.sentences = items;
    room -= items.length;
    return complete;
  });
}

function figuresOfLabel(label: string): Figure[] {
  // A clause field may hold just the number.
  const text = BARE_NUMBER.test(label) ? `§ ${label.trim()}` : label.slice(0, MAX_LABEL_CHARS);
  // A title is no table: the 3 of "附则 3" measures nothing.
  return Array.from(findTitleFigures(toPlain(text).text), (figure) => ({
    ...figure,
    states: figure.states.filter((fact) => !fact.startsWith('lone ')),
  }));
}

/** What a text says, given its figures. */
export function knowledgeOf(figures: Figure[], text: string): (fact: Fact) => boolean {
  const facts = new Set<Fact>();
  for (const { states } of figures) for (const fact of states) facts.add(fact);
  // Finding every unit is a second pass, which only a number without one calls for.
  const units = once(() => new Set(findUnits(text)));
  return (fact) => (fact.startsWith('unit ') ? units() : facts).has(fact);
}

export const isSupported = ({ needs }: Figure, knows: (fact: Fact) => boolean): boolean =>
  needs.some((need) => need.every(knows));
