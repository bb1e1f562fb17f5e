// Where the answer's terms and figures stand in the sources.
import type { Fact, Figure } from '../figures/figure.ts';
import { boundOf, type Side } from './bounds.ts';
import { type Context, contextOf } from './context.ts';
import type { Library } from './library.ts';
import type { Place, Sentence } from './sentence.ts';
import { isChinese, keysOf, termsOf, wordCount } from './terms.ts';

export interface Concordance {
  sentencesWith: (key: string) => Sentence[];
  /** A rare term weighs more. */
  weightOf: (key: string) => number;
  /** Whether a source's passage or title holds a term. */
  holds: (source: number, key: string) => boolean;
  /** Whether a source is written in that language, wholly or in good part. */
  speaks: (source: number, chinese: boolean) => boolean;
  /** The places that have a figure's value. Undefined if there are too many to tell one from another. */
  placesOf: (figure: Figure) => Place[] | undefined;
  /** What a source's figure is about, and which way it points. Each is read once. */
  read: (place: Place) => { context: Context; side?: Side };
}

const MAX_PLACES = 40;
const LEAST_SHARE_OF_A_LANGUAGE = 0.15;

export function concordanceOf({ passages, knows }: Library, statements: Sentence[]): Concordance {
  const byKey = new Map(
    statements.flatMap(({ terms }) => terms.map(({ key }): [string, Sentence[]] => [key, []])),
  );
  const byFact = new Map<Fact, Place[]>();
  for (const { needs } of statements.flatMap(({ figures }) => figures)) {
    for (const [fact = ''] of needs) byFact.set(fact, []);
  }

  let count = 0;
  const sources = passages.map(({ sentences, title }) => {
    const keys = keysOf(termsOf(title, { start: 0, end: title.length }));
    let [chinese, all] = [0, 0];
    for (const sentence of sentences) {
      for (const { key } of sentence.terms) {
        const found = byKey.get(key);
        if (!found || found.at(-1) === sentence) continue;
        found.push(sentence);
        keys.add(key);
      }
      for (const figure of sentence.figures) {
        for (const fact of figure.states) byFact.get(fact)?.push({ sentence, figure });
      }
      chinese += wordCount(sentence.terms.filter(isChinese));
      all += wordCount(sentence.terms);
    }
    count += sentences.length;
    return { keys, chinese, other: all - chinese };
  });

  const readings = new Map<Figure, ReturnType<Concordance['read']>>();
  return {
    read(place) {
      const reading = readings.get(place.figure) ?? { context: contextOf(place), side: boundOf(place)?.side };
      readings.set(place.figure, reading);
      return reading;
    },
    sentencesWith: (key) => byKey.get(key) ?? [],
    weightOf: (key) => Math.log(2 + count / (byKey.get(key)?.length || 1)),
    holds: (n, key) => sources[n - 1]?.keys.has(key) ?? false,
    speaks(n, inChinese) {
      const { chinese = 0, other = 0 } = sources[n - 1] ?? {};
      return (inChinese ? chinese : other) > LEAST_SHARE_OF_A_LANGUAGE * (chinese + other);
    },
    placesOf({ needs }) {
      const lists = needs.map((need) => {
        const places = byFact.get(need[0] ?? '') ?? [];
        return places.length > 0 && need.every(knows) ? places : [];
      });
      return lists.some(({ length }) => length > MAX_PLACES) ? undefined : lists.flat();
    },
  };
}
