// The sources of one answer, read into provisions.
import { hash } from 'node:crypto';
import type { ReplySource } from '../reply.ts';
import { uriOf } from '../uri.ts';
import { readLabel } from './citations.ts';
import { clausesOf, locatorOf, pageOf } from './fields/locator.ts';
import { statusOf } from './fields/status.ts';
import type { Fact, Figure } from './figures/figure.ts';
import { figuresOf, findTitleFigures, findUnits } from './figures/find-figures.ts';
import { MAX_CHARS, MAX_FIGURES, MAX_SOURCE_CHARS, MAX_SOURCE_SENTENCES, upTo } from './limits.ts';
import { readOutline } from './outline.ts';
import type { Plain } from './plain/plain.ts';
import { unchanged } from './plain/rewrite.ts';
import { toPlain } from './plain/to-plain.ts';
import { readSentence, type Sentence } from './sentence.ts';
import { lettersOf } from './terms.ts';

export interface Source extends ReplySource {
  /** The number that marks cite it by. */
  n: number;
  uri: string;
  sha256: string;
  /** Its number and title, parted by a comma. */
  clause?: string;
  page?: string;
  status?: string;
  passage: Plain;
  figures: Figure[];
  /** What its title states, and what all of it does. */
  titleFacts: Fact[];
  facts: Set<Fact>;
  /** The clauses that its provisions stand in, with their parents. */
  clauses: Set<string>;
  /** Empty if the sources are too long to compare. */
  provisions: Sentence[];
}

export interface Library {
  sources: Source[];
  /** All that they state. */
  facts: Set<Fact>;
  /** The letters and digits of their titles and passages, if their provisions were read. */
  letters: string;
  /** How far they were read. Glyphs that a PDF parser could not map are no text. */
  read: 'no text' | 'in part' | 'figures' | 'provisions';
}

const MAX_LABEL_CHARS = 500;

/** The sources with their labels and their plain text, and nothing read in it. */
export function labelSources(given: ReplySource[], passages: Plain[]): Source[] {
  return given.map((source, i) => {
    const fields = Object.fromEntries(source.fields);
    const sha256 = hash('sha256', source.text);
    return {
      ...source,
      n: i + 1,
      sha256,
      uri: source.uri ?? uriOf(source.id ?? source.title ?? '', sha256),
      clause: clausesOf(fields).join(', ') || undefined,
      page: pageOf(fields),
      status: statusOf({ ...fields, doc_title: source.title }),
      passage: passages[i] ?? unchanged(source.text),
      figures: [],
      titleFacts: factsOfLabel(source.title ?? ''),
      facts: new Set([source.title ?? '', ...locatorOf(fields)].flatMap(factsOfLabel)),
      clauses: new Set(),
      provisions: [],
    };
  });
}

export function readLibrary(labelled: Source[]): Library {
  const facts = new Set<Fact>();
  const chars = labelled.reduce((sum, { passage }) => sum + passage.text.length, 0);
  if (!labelled.some(({ passage }) => /[^\s\ufffd]/.test(passage.text)))
    return { sources: labelled, facts, letters: '', read: 'no text' };

  let room = { chars: MAX_CHARS, figures: MAX_FIGURES };
  const sources = labelled.map((source) => {
    const text = source.passage.text.slice(0, Math.max(0, room.chars));
    const figures = upTo(room.figures + 1, figuresOf({ ...source.passage, text })).items;
    room = { chars: room.chars - source.passage.text.length, figures: room.figures - figures.length };
    const own = new Set([...source.facts, ...factsOf(text, figures)]);
    for (const fact of own) facts.add(fact);
    return { ...source, figures, facts: own };
  });
  if (room.chars < 0 || room.figures < 0) return { sources, facts, letters: '', read: 'in part' };
  if (chars > MAX_SOURCE_CHARS) return { sources, facts, letters: '', read: 'figures' };

  let left = MAX_SOURCE_SENTENCES;
  const whole = sources.map((source) => {
    const provisions = upTo(left + 1, provisionsOf(source)).items;
    left -= provisions.length;
    const numbers = [...new Set(provisions.flatMap(({ clauses }) => clauses))].map((clause) =>
      clause.split('.'),
    );
    const clauses = new Set(numbers.flatMap((parts) => parts.map((_, i) => parts.slice(0, i + 1).join('.'))));
    return { ...source, provisions, clauses };
  });
  const letters = sources
    .map(({ title = '', passage }) => `${lettersOf(title)} ${lettersOf(passage.text)}`)
    .join(' ');
  return left < 0
    ? { sources, facts, letters: '', read: 'figures' }
    : { sources: whole, facts, letters, read: 'provisions' };
}

/** What a text states, given its figures. */
export function factsOf(text: string, figures: Figure[]): Fact[] {
  return [...figures.flatMap(({ states }) => states), ...findUnits(text)];
}

export function provisionsOf({ n, passage, figures, fields }: Source): Generator<Sentence> {
  const labels = clausesOf(Object.fromEntries(fields)).map((label) => label.slice(0, MAX_LABEL_CHARS));
  // A section's title governs its passage as a heading in the text would. A chapter's does not.
  const titles = labels
    .map((label) => label.replace(/^.*第.{1,8}[章节].*|^(?:§ ?|第.{1,12}条|[A-Z]?[\d.]+)\s*/, ''))
    .filter(Boolean);
  const governors = titles.map((title): Sentence => {
    const text = { ...unchanged(title), source: n, figures: [...findTitleFigures(title)] };
    return { ...readSentence(text, { start: 0, end: title.length }, 0), kind: 'heading' };
  });
  const clauses = labels.flatMap((label) => readLabel(label).clauses);
  return readOutline({ ...passage, source: n, figures }, { governors, clauses });
}

function factsOfLabel(label: string): Fact[] {
  // A clause field may hold just the number.
  const text = /^\s*\d{1,4}(?:\.\d{1,4})*\s*$/.test(label)
    ? `§ ${label.trim()}`
    : label.slice(0, MAX_LABEL_CHARS);
  // A title is no table: the 3 of "附则 3" measures nothing.
  return [...findTitleFigures(toPlain(text).text)]
    .flatMap(({ states }) => states)
    .filter((fact) => !fact.startsWith('lone '));
}
