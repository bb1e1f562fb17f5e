// The articles of the sources: each runs from a line that opens with its number to the next such line.
import type { Fact, Figure } from '../figures/figure.ts';
import type { Place, Sentence } from './sentence.ts';

export interface Article {
  heading: Place;
  keys: Set<string>;
  /** Every clause that it is, lies in, or refers to. */
  clauses: Set<Fact>;
}

export interface Articles {
  of: (sentence: Sentence) => Article | undefined;
  /** Those that a figure names, with their subdivisions. */
  named: (figure: Figure) => Article[];
}

export function readArticles(passages: { sentences: Sentence[]; labelFigures: () => Figure[] }[]): Articles {
  const bySentence = new Map<Sentence, Article>();
  const byFact = new Map<Fact, Article[]>();
  for (const { sentences, labelFigures } of passages) {
    let article: Article | undefined;
    for (const sentence of sentences) {
      const figure = headingOf(sentence);
      if (figure) {
        article = {
          heading: { sentence, figure },
          keys: new Set(),
          clauses: new Set(clausesOf(labelFigures())),
        };
        for (const fact of figure.states) if (!byFact.get(fact)?.push(article)) byFact.set(fact, [article]);
      }
      if (!article) continue;
      bySentence.set(sentence, article);
      for (const { key } of sentence.terms) article.keys.add(key);
      for (const fact of clausesOf(sentence.figures)) article.clauses.add(fact);
    }
  }
  return {
    of: (sentence) => bySentence.get(sentence),
    named: (figure) => byFact.get(figure.states[0] ?? '') ?? [],
  };
}

const clausesOf = (figures: Figure[]) =>
  figures.flatMap(({ kind, states }) => (kind === 'clause' ? states : []));

function headingOf({ text, start, figures: [first] }: Sentence): Figure | undefined {
  if (first?.kind !== 'clause' || first.start !== start || (start > 0 && text[start - 1] !== '\n'))
    return undefined;
  // 第九条规定的… only refers to one.
  return /\s/.test(text.charAt(first.end)) ? first : undefined;
}
