import type { DisplayMark } from '../../contract/display.ts';
import type { SearchResult } from '../../contract/result.ts';
import type { Mark } from '../../contract/statement.ts';
import { judgementsIn } from '../judge/findings.ts';
import { lastWhere, plainSpan, rawSpan } from '../read/plain/rewrite.ts';
import { textOf } from '../read/spans.ts';
import type { Checked } from './checked.ts';
import type { Shown } from './fit.ts';

const MAX_MARKS = 200;
/** One short mark, such as [1-99], can name many sources. */
const MAX_SOURCE_NUMBERS = 1000;
const MAX_LINK_CHARS = 300;

/** The marks of the answer that is shown, each with the words that it says itself. */
export function labelledMarks({ marks, findings, answer: { plain } }: Checked, shown: Shown): DisplayMark[] {
  const judgements = judgementsIn(findings);
  return marks.flatMap(({ name, mark, sources = [], clauses }) => {
    // A URI's mark takes in the text of its Markdown link.
    const { start } = rawSpan(plain, name);
    const link =
      mark?.uri && plain.raw[start] === ']'
        ? /\[[^[\]]*$/.exec(plain.raw.slice(Math.max(0, start - MAX_LINK_CHARS), start))?.[0]
        : undefined;
    const words = link ? plainSpan(plain, { start: start - link.length, end: start }) : undefined;
    const place = shown.placeOf({ start: words?.start ?? name.start, end: name.end });
    if (!place) return [];
    if (link && shown.text[place.start - 1] === '[') place.start--;
    // Two documents may have a clause of that number.
    const quoted =
      lastWhere(judgements, (each) => each.start <= name.start)?.quotes.map(({ source }) => source) ?? [];
    const meant =
      clauses.length > 0 && sources.some((n) => quoted.includes(n))
        ? sources.filter((n) => quoted.includes(n))
        : sources;
    return {
      ...place,
      sources: meant,
      label: words ? textOf(plain.text, words) : mark ? mark.label : textOf(plain.text, name),
    };
  });
}

export function marksIn(checked: Checked, shown: Shown): Mark[] {
  return labelledMarks(checked, shown).map(({ start, end, sources }) => ({ start, end, sources }));
}

/** The first marks, and how many more there are. */
export function listMarks(
  checked: Checked,
  shown: Shown,
): Pick<SearchResult, 'marks' | 'marks_omitted' | 'marks_from_zero'> {
  const all = marksIn(checked, shown);
  let numbers = 0;
  const marks = all
    .slice(0, MAX_MARKS)
    .filter(({ sources }) => (numbers += sources.length) <= MAX_SOURCE_NUMBERS);
  return {
    marks,
    marks_omitted: all.length - marks.length || undefined,
    marks_from_zero: isFromZero(checked),
  };
}

export const isFromZero = ({ answer }: Checked): true | undefined =>
  answer.marks.some(({ fromZero }) => fromZero) || undefined;
