// A citation is whatever names a provision: a mark, a URI, a clause's number, a document, or the last two together.
import { AFTER_A_CITATION, BEFORE_A_CITATION, THE_DOCUMENT } from '../vocabulary/ignorable.ts';
import { type Fact, type Figure, isClaim } from './figures/figure.ts';
import { findTitleFigures } from './figures/find-figures.ts';
import { matchAt, sticky } from './figures/sticky.ts';
import type { Mark } from './marks.ts';
import type { Span } from './plain/plain.ts';
import type { Sentence } from './sentence.ts';
import { matchesIn, startsIn, textOf } from './spans.ts';
import { isNameOfRules } from './titles.ts';

/** Its span takes in the words that frame it, as in 根据…的规定. */
export interface Citation extends Span {
  /** Without that frame. */
  name: Span;
  mark?: Mark;
  documents: Document[];
  /** Such as `5.2.1` or `17`. */
  clauses: string[];
  /** Of the clause: the 2 of 第（二）项, the c of 573.6(c). */
  items: string[];
}

export interface Document {
  /** As it was written. */
  words: string;
  /** The title between 《》. */
  title?: string;
  /** What a title must state to be this document: `standard GB 7258`, `clause 577`. */
  fact?: Fact;
  /** The same with the year, if one was named. */
  edition?: Fact;
}

export const TITLE = /《((?:[^《》\n]|《[^《》\n]{1,60}》){1,100})》/g;
const CODE = /C\.?F\.?R|U\.?S\.?C/i;
const JOINS = /^(?:[ ,的中]{0,2}|[(（][^()（）]{1,16}[)）]|,? of(?: the)? )$/;
const BEFORE = sticky(
  `(?<=((?:(?:${BEFORE_A_CITATION.join('|')}) ?)?(?:[本该]?(?:${THE_DOCUMENT.join('|')}))?))`,
  'i',
);
const AFTER = sticky(` ?[的中]?(?:[相有]关|明确)?(?:${AFTER_A_CITATION.join('|')})`, 'i');
const BARE_NUMBER = /(?<![\w.])(?:[A-RT-Z]\.?|S)?\d{1,4}(?:\.\d{1,4}){0,6}(?![\d.]|[)）])/g;

/** A statement's citations, in order. */
export function citationsIn(sentence: Sentence, marks: Mark[]): Citation[] {
  const { text, opens, phrases } = sentence;
  const named = namesIn(text, sentence, sentence.figures).map((citation) => ({
    ...citation,
    start: citation.start - (matchAt(BEFORE, text, citation.start)?.[1]?.length ?? 0),
    end: citation.end + (matchAt(AFTER, text, citation.end)?.[0].length ?? 0),
  }));
  const number = { start: sentence.start, end: phrases[0]?.start ?? sentence.end };
  const isNamed = named.some(({ name }) => startsIn(number, name));
  const numbered = opens && !isNamed ? [{ ...citationAt(number), clauses: [opens] }] : [];
  return [...numbered, ...named, ...marks.map(citationOf)].sort((a, b) => a.start - b.start);
}

export function citationOf(mark: Mark): Citation {
  return { ...citationAt(mark), ...(mark.label && readLabel(mark.label)), mark };
}

/** What a mark's words or a source's field name. There, a number alone is a clause's. */
export function readLabel(label: string): Pick<Citation, 'documents' | 'clauses' | 'items'> {
  const whole = { start: 0, end: label.length };
  const names = namesIn(label, whole, [...findTitleFigures(label)]);
  const documents = names.flatMap((name) => name.documents);
  const bare = matchesIn(label, whole, BARE_NUMBER).filter(
    (number) =>
      /(?:^|条款[ :：]*|[\d)][、,，和及~至-] ?|[》\d] )$/.test(label.slice(0, number.start)) &&
      !names.some(({ name }) => startsIn(name, number)),
  );
  return {
    documents,
    clauses: [
      ...names.flatMap(({ clauses }) => clauses),
      ...bare.map(({ match }) => match[0].replace(/^S/, '')),
    ],
    items: names.flatMap(({ items }) => items),
  };
}

function citationAt({ start, end }: Span): Citation {
  return { start, end, name: { start, end }, documents: [], clauses: [], items: [] };
}

/** Names that stand side by side make one citation: GB 7258《…》第4.1条. */
function namesIn(text: string, span: Span, figures: Figure[]): Citation[] {
  const titles = matchesIn(text, span, TITLE);
  const names = [
    ...titles
      .filter(({ match }) => isNameOfRules(match[1] ?? ''))
      .map((title) => ({
        ...citationAt(title),
        documents: [{ words: title.match[0], title: title.match[1] }],
      })),
    ...figures
      .filter((figure) => isClaim(figure) && !titles.some((title) => startsIn(title, figure)))
      .flatMap((figure) => nameOf(text, figure)),
  ].sort((a, b) => a.start - b.start);

  const citations: Citation[] = [];
  for (const name of names) {
    const last = citations.at(-1);
    if (!last || !joins(last, text.slice(last.end, name.start), name)) citations.push(name);
    else {
      last.end = last.name.end = name.end;
      last.documents.push(...name.documents);
      last.clauses.push(...name.clauses);
      last.items.push(...name.items);
    }
  }
  return citations;
}

/** Two documents are one only as a standard's number and its title: GB 7258《…》, or 《…》（GB 7258）. */
function joins(
  { documents: [first, second] }: Citation,
  gap: string,
  { documents: [next] }: Citation,
): boolean {
  if (!first || !next) return JOINS.test(gap);
  return (
    !second && Boolean(first.title) !== Boolean(next.title) && (first.title ? /^ ?[(（]$/ : /^ ?$/).test(gap)
  );
}

function nameOf(text: string, figure: Figure): Citation[] {
  const { kind, states, needs } = figure;
  const words = textOf(text, figure);
  if (kind === 'standard')
    return [{ ...citationAt(figure), documents: [{ words, fact: states[1], edition: states[0] }] }];
  if (kind !== 'clause') return [];
  const valuesOf = (prefix: string) =>
    (needs.findLast(([fact]) => fact?.startsWith('clause')) ?? []).flatMap((fact) =>
      fact.startsWith(prefix) ? fact.slice(prefix.length) : [],
    );
  const clauses = valuesOf('clause ');
  if (!CODE.test(words)) return [{ ...citationAt(figure), clauses, items: valuesOf('part ') }];
  // A part of the CFR is a document, and so is each standard of part 571.
  const [number = ''] = clauses;
  const part = number.startsWith('571.') ? number : (number.split('.')[0] ?? '');
  const documents = [{ words, fact: `clause ${part}` }];
  return [
    { ...citationAt(figure), documents, clauses: part === number ? [] : clauses, items: valuesOf('part ') },
  ];
}
