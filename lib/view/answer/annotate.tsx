import type { ComponentChild } from 'preact';
import type { Place } from '../../contract/display.ts';
import type { Mark } from '../../contract/statement.ts';
import { cutterAt, holds, overlap } from '../places.ts';
import type { Scene } from '../scene.ts';
import type { Leaf } from './markdown.ts';
import { Cite, Marker } from './markers.tsx';

// A mark such as [1-90] leads to its first sources; the list beside the answer has the rest.
const MAX_CITES = 12;

/**
 * Gives a function that draws a leaf with what the checks saw in it. Markup may part a statement or a mark into
 * several leaves, and hide its last characters, so each is closed where its text in sight ends.
 */
export function annotator(answer: string, leaves: Leaf[], scene: Scene): (leaf: Leaf) => ComponentChild[] {
  const { display, choice, choose } = scene;
  const { statements, flags } = display;
  const endInSight = (place: Place): number =>
    Math.min(place[1], leaves.findLast((leaf) => overlap(place, leaf.place))?.place[1] ?? -1);
  const ends = statements.map(({ place }) => place && endInSight(place));
  const marks = display.marks.map((mark) => {
    const place: Place = [mark.start, mark.end];
    const asWritten = mark.sources.length > MAX_CITES || flags.some((flag) => overlap(flag.place, place));
    return {
      ...mark,
      place,
      asWritten: asWritten || mark.sources.length === 0,
      last: endInSight(place),
      statement: statementOf(mark),
    };
  });
  const cut = cutterAt([
    ...statements.flatMap(({ place, conflict }) => [place, conflict]),
    ...[...marks, ...flags].map(({ place }) => place),
  ]);

  /** A mark belongs to the statement that it stands in, or right after. */
  function statementOf({ start }: Mark): number | undefined {
    const index = statements.findLastIndex(
      ({ place }) => place && place[0] <= start && start <= place[1] + 1,
    );
    return index === -1 ? undefined : index;
  }

  function words(place: Place, text: string): ComponentChild {
    const index = statements.findIndex((statement) => holds(statement.place, place));
    const statement = statements[index];
    const differs = holds(statement?.conflict, place);
    const flagged = differs || flags.some((flag) => holds(flag.place, place));
    const content = flagged ? <mark class={differs ? 'ev-conflict' : 'ev-flag'}>{text}</mark> : text;
    if (!statement || statement.verdict === 'not_checked') return content;

    const source = statement.links[0]?.source;
    // The keyboard has the statement's mark or marker. A drag that selects words to copy chooses nothing.
    const onClick = ({ currentTarget }: { currentTarget: HTMLElement }): void => {
      if (source && !getSelection()?.toString()) choose?.({ source, statement: index }, currentTarget);
    };
    return (
      <span
        class="ev-statement"
        data-verdict={statement.verdict}
        data-chosen={choice?.statement === index || undefined}
        data-leads={choose && source ? true : undefined}
        onClick={onClick}
      >
        {content}
      </span>
    );
  }

  function piece(place: Place, text: string): ComponentChild[] {
    const mark = marks.find((one) => holds(one.place, place));
    const cites = mark?.last === place[1] ? mark.sources.slice(0, MAX_CITES) : [];
    const index = ends.indexOf(place[1]);
    const ending = statements[index];
    const cited = (): number[] => marks.flatMap((one) => (one.statement === index ? one.sources : []));
    return [
      (!mark || mark.asWritten) && words(place, text),
      cites.map((source) => <Cite source={source} statement={mark?.statement} />),
      ending && <Marker statement={ending} index={index} cited={cited()} />,
    ];
  }

  return ({ place, reads }) =>
    reads === undefined ? cut(place).flatMap((one) => piece(one, answer.slice(...one))) : piece(place, reads);
}
