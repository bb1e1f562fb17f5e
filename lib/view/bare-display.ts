import type { Display, DisplayStatement } from '../contract/display.ts';
import type { Statement } from '../contract/statement.ts';
import { placeOf } from './places.ts';
import type { Shown } from './shown.ts';

/** For a result that lost its `_meta` on the way, or whose display is of a later format: what its own fields tell. */
export function bareDisplay(result: Shown): Display {
  const { answer_uri, marks = [], marks_from_zero, statements = [], sources = [] } = result;
  const count = (verdict: string): number => statements.filter((one) => one.verdict === verdict).length;
  const texts = sources.map(({ text }) => text);

  function shown({ start, end, verdict, problem, text, evidence }: Statement): DisplayStatement {
    const links = evidence.map(({ source, quote }) => {
      const passage = texts[source - 1] ?? '';
      // A cut passage may lack the sentence.
      const place = placeOf(quote, passage);
      if (!place) texts[source - 1] = `${passage}\n${quote}`;
      return { source, place: place ?? [passage.length + 1, passage.length + 1 + quote.length] };
    });
    const words = text === undefined ? undefined : { text };
    return { place: start === undefined ? undefined : [start, end ?? start], verdict, problem, words, links };
  }

  return {
    v: 1,
    answer_uri,
    marks,
    marks_from_zero: marks_from_zero || undefined,
    flags: [],
    statements: statements.map(shown),
    counts: {
      linked: count('linked'),
      differs: count('differs'),
      not_found: count('not_found'),
      not_checked: count('not_checked'),
    },
    sources: sources.map(({ doc_title, doc_id, truncated, uri }, i) => ({
      title: doc_title ?? doc_id,
      text: texts[i],
      whole_uri: truncated ? uri : undefined,
    })),
  };
}
