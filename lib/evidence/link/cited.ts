// What each citation names, among the sources at hand.
import { type Citation, type Document } from '../read/citations.ts';
import { isWithin } from '../read/outline.ts';
import type { Sentence } from '../read/sentence.ts';
import type { Source } from '../read/sources.ts';
import { startsIn } from '../read/spans.ts';
import { lettersOf } from '../read/terms.ts';
import { isShortFor } from '../read/titles.ts';

export interface Cited extends Citation {
  /** The sources that it can mean. Undefined for a mark whose target cannot be known. */
  sources?: number[];
}

export function resolve(citation: Citation, sources: Source[]): Cited {
  const { mark, documents, clauses } = citation;
  const numbers = (is: (source: Source) => boolean) => sources.filter(is).map(({ n }) => n);
  if (mark?.uri) return { ...citation, sources: numbers(({ uri }) => uri === mark.uri).slice(0, 1) };
  if (mark?.ranges.length)
    return {
      ...citation,
      sources: numbers(({ n }) => mark.ranges.some(([first, last]) => first <= n && n <= last)),
    };
  if (documents.length + clauses.length === 0) return citation;

  const isNamed = (source: Source) =>
    documents.length === 0 || documents.some((each) => isFrom(source, each, sources));
  const holds = (source: Source) =>
    clauses.some((clause) => source.clauses.has(clause) || source.titleFacts.includes(`clause ${clause}`));
  const holding = numbers((source) => (clauses.length === 0 || holds(source)) && isNamed(source));
  // A mark should lead somewhere, if only to a passage that speaks of that clause.
  const mentions = ({ facts }: Source) => clauses.some((clause) => facts.has(`clause ${clause}`));
  return {
    ...citation,
    sources:
      holding.length === 0 && mark ? numbers((source) => isNamed(source) && mentions(source)) : holding,
  };
}

/** Those that a sentence makes itself, and does not have from a heading or a lead-in. */
export const citedIn = (sentence: Sentence, cited: Cited[]): Cited[] =>
  cited.filter(({ name }) => startsIn(sentence, name));

export function covers({ sources, clauses }: Cited, provision: Sentence, all: Source[]): boolean {
  const source = all[provision.source - 1];
  if (!sources || !source) return true;
  return sources.includes(source.n) && (clauses.length === 0 || isInClause(provision, clauses, source));
}

/** Whether a source comes from a document. A file's name often stands in for a title. */
export function isFrom(
  source: Source,
  { words, title, fact = '', edition = fact }: Document,
  all: Source[],
): boolean {
  // A nickname may stand in any passage of its document.
  if (title !== undefined)
    return all.some(
      (each) => (each === source || (each.title && each.title === source.title)) && isShortFor(title, each),
    );
  const dated = source.titleFacts.filter((each) => each.startsWith(`${fact} of `));
  if (edition !== fact && dated.length > 0) return dated.includes(edition);
  const labels = lettersOf(`${source.title ?? ''}x${source.id ?? ''}`);
  return source.titleFacts.includes(fact) || new RegExp(`${lettersOf(words)}(?!\\d)`).test(labels);
}

/** Of "49 CFR 571.305", every provision stands in 571.305. */
function isInClause({ clauses: own }: Sentence, clauses: string[], { titleFacts }: Source): boolean {
  return clauses.some(
    (clause) => own.some((each) => isWithin(each, clause)) || titleFacts.includes(`clause ${clause}`),
  );
}
