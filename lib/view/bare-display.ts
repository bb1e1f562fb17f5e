import type { Display, DisplayStatement, Place } from '../contract/display.ts';
import type { Statement } from '../contract/statement.ts';
import { placeOf } from './places.ts';
import type { Shown } from './shown.ts';

const DOUBTFUL = ['differs', 'not_found', 'reworded'];

/** A result may lose its `_meta` on the way, or come with a display of a later format. Its own fields then serve. */
export function displayToDraw(result: Shown, display: Display | undefined): Display {
  return display && display.v <= 2 ? display : bareDisplay(result);
}

function bareDisplay(result: Shown): Display {
  const { answer, answer_uri, marks = [], marks_from_zero, statements = [], sources = [] } = result;
  const texts = sources.map(({ text }) => text);
  const counts: Display['counts'] = {};
  for (const { verdict } of statements) counts[verdict] = (counts[verdict] ?? 0) + 1;

  function shown(statement: Statement): DisplayStatement {
    const { start, end = 0, verdict, problem, evidence, added, left_out } = statement;
    const place: Place | undefined = start === undefined ? undefined : [start, end];
    const text = statement.text ?? (place && answer?.slice(...place));
    const links = evidence.map(({ source, quote }) => {
      // A cut passage may lack the sentence.
      if (!texts[source - 1]?.includes(quote)) texts[source - 1] = `${texts[source - 1] ?? ''}\n${quote}`;
      const from = texts[source - 1]?.indexOf(quote) ?? 0;
      const within: Place = [from, from + quote.length];
      return { source, place: within, left_out: placesOf(left_out, quote, from) };
    });
    return {
      place,
      verdict,
      problem,
      words: text ? { text, added: placesOf(added, text) } : undefined,
      links,
    };
  }

  return {
    v: 2,
    answer_uri,
    marks,
    marks_from_zero: marks_from_zero || undefined,
    flags: [],
    statements: statements.map(shown),
    doubtful: DOUBTFUL.flatMap((kind) => statements.flatMap(({ verdict }, i) => (verdict === kind ? i : []))),
    counts,
    sources: sources.map(({ doc_title, doc_id, truncated, uri }, i) => ({
      title: doc_title ?? doc_id,
      text: texts[i],
      whole_uri: truncated ? uri : undefined,
    })),
  };
}

function placesOf(parts: string[] | undefined, text: string, offset = 0): Place[] {
  return (parts ?? []).flatMap((part): Place[] => {
    const place = placeOf(part, text);
    return place ? [[place[0] + offset, place[1] + offset]] : [];
  });
}
