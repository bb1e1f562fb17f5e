// What a cut passage should keep, best first. Every span is one in its plain text.
import { judgementsIn } from '../judge/findings.ts';
import type { Span } from '../read/plain/plain.ts';
import type { Sentence } from '../read/sentence.ts';
import type { Source } from '../read/sources.ts';
import { keysOf, type Term } from '../read/terms.ts';
import type { Checked } from './checked.ts';
import { byDoubt } from './doubt.ts';

const MAX_QUOTED = 120;
const MAX_RELATED = 12;
const MAX_CORES = 3;
/** A figure reads the same in both languages, so it counts as several words. */
const FIGURE_WEIGHT = 10;

/** The provisions that are quoted. Each is followed by its conflict, in case it does not fit, and by what governs it. */
export function quotedPlaces({ findings }: Checked, { n }: Source): Span[] {
  const judgements = judgementsIn(findings).map(({ verdict, quotes }) => ({ verdict, quotes }));
  const quotes = byDoubt(judgements)
    .flatMap((each) => each.quotes.filter(({ source }) => source === n))
    .slice(0, MAX_QUOTED);
  return [
    ...quotes.flatMap((quote) => (quote.conflict ? [quote, quote.conflict] : quote)),
    ...new Set(quotes.flatMap(({ context }) => context)),
  ].slice(0, 2 * MAX_QUOTED);
}

/**
 * A passage may have no quote, so it also keeps the provisions that share most with the statements that cite it, or
 * else with the whole answer and the question. Each is followed by its core, in case it does not fit.
 */
export function relatedPlaces(
  { question, linked, library }: Checked,
  { n, provisions, figures }: Source,
): Span[] {
  const citing = linked.filter(
    ({ sources }) => sources.length < library.sources.length && sources.includes(n),
  );
  const wanted = keysOf(
    (citing.length > 0 ? citing : [...linked, ...question.statements]).flatMap(({ terms }) => terms),
  );
  if (provisions.length === 0)
    return figures.filter(({ states: [key = ''] }) => wanted.delete(key)).slice(0, MAX_RELATED);

  const shared = ({ terms }: Sentence) => terms.filter(({ key }) => wanted.has(key));
  const ranked = provisions
    .map((sentence) => ({ sentence, weight: weightOf(shared(sentence)) }))
    .sort((a, b) => b.weight - a.weight);
  const chosen: Span[][] = [];
  for (const { sentence } of ranked) {
    const terms = shared(sentence);
    const core = terms.some(({ figure }) => figure)
      ? terms.filter(({ figure }) => figure).slice(0, MAX_CORES)
      : terms.slice(0, 1);
    if (terms.length > 0 && chosen.length < MAX_RELATED) chosen.push([sentence, ...core]);
    // One that adds nothing to a better one is left out.
    for (const { key } of terms) wanted.delete(key);
  }
  return chosen.flat();
}

function weightOf(terms: Term[]): number {
  const distinct = new Map(terms.map(({ key, figure }) => [key, figure ? FIGURE_WEIGHT : 1]));
  return [...distinct.values()].reduce((sum, weight) => sum + weight, 0);
}
