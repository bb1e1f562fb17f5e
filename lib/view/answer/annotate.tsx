import type { ComponentChild } from 'preact';
import type { Place } from '../../contract/display.ts';
import { Passage } from '../passage.tsx';
import { cutterAt, holds, overlap } from '../places.ts';
import type { Scene } from '../scene.ts';
import { canBeChosen, Cite, Marker } from './markers.tsx';
import type { Leaf } from './pieces.ts';

// A mark such as [1-90] leads to its first sources; the list beside the answer has the rest.
const MAX_CITES = 12;

/**
 * Gives a function that draws a leaf with what the checks saw in it. Markup may part a statement, a mark or a formula
 * into several leaves, and hide its last characters, so each is closed where its text in sight ends.
 */
export function annotator(answer: string, leaves: Leaf[], scene: Scene): (leaf: Leaf) => ComponentChild[] {
  const { display, choice, choose } = scene;
  const { statements, flags } = display;
  const endInSight = (place: Place): number =>
    Math.min(place[1], leaves.findLast((leaf) => overlap(place, leaf.place))?.place[1] ?? -1);
  const ends = statements.map(({ place }) => place && endInSight(place));
  const marks = display.marks.map(({ start, end, sources, label }) => {
    const place: Place = [start, end];
    const asWritten =
      sources.length === 0 ||
      sources.length > MAX_CITES ||
      label === answer.slice(start, end) ||
      flags.some((flag) => overlap(flag.place, place));
    const reads = label && <span class="ev-cited">{label}</span>;
    return { place, sources, asWritten, reads, last: endInSight(place), statement: statementOf(place) };
  });
  const formulas = (display.formulas ?? []).map(({ place, words: { text, parts } }) => ({
    place,
    reads: <Passage text={text} parts={parts} />,
    last: endInSight(place),
  }));
  const replaced = [...marks.filter(({ asWritten }) => !asWritten), ...formulas];
  const cut = cutterAt([
    ...statements.flatMap(({ place, conflict }) => [place, conflict]),
    ...[...marks, ...formulas, ...flags].map(({ place }) => place),
  ]);

  /** A mark belongs to the statement that it stands in, or right after. */
  function statementOf([start]: Place): number | undefined {
    const index = statements.findLastIndex(
      ({ place }) => place && place[0] <= start && start <= place[1] + 1,
    );
    return index === -1 ? undefined : index;
  }

  function words(place: Place, text: ComponentChild): ComponentChild {
    const index = statements.findIndex((statement) => overlap(statement.place, place));
    const statement = statements[index];
    const differs = overlap(statement?.conflict, place);
    const flagged = differs || flags.some((flag) => overlap(flag.place, place));
    const content = flagged ? <mark class={differs ? 'ev-conflict' : 'ev-flag'}>{text}</mark> : text;
    if (!choose || !statement || !canBeChosen(statement)) return content;

    // The keyboard has the statement's marker. A drag that selects words to copy chooses nothing.
    const onClick = (): void => {
      if (!getSelection()?.toString()) choose({ statement: index });
    };
    return (
      <span class="ev-statement" data-chosen={choice?.statement === index || undefined} onClick={onClick}>
        {content}
      </span>
    );
  }

  function piece(place: Place, text: string): ComponentChild[] {
    const whole = replaced.find((one) => holds(one.place, place));
    const mark = marks.find(({ last }) => last === place[1]);
    const index = ends.indexOf(place[1]);
    const ending = statements[index];
    return [
      whole ? whole.last === place[1] && whole.reads && words(whole.place, whole.reads) : words(place, text),
      mark?.sources.slice(0, MAX_CITES).map((source) => <Cite source={source} statement={mark.statement} />),
      // One that was not checked needs a sign only if it cites a source, and so looks as if it had been.
      ending && (canBeChosen(ending) || marks.some((one) => one.statement === index)) && (
        <span class="ev-tail">
          <Marker statement={ending} index={index} />
        </span>
      ),
    ];
  }

  return ({ place, reads }) =>
    reads === undefined ? cut(place).flatMap((one) => piece(one, answer.slice(...one))) : piece(place, reads);
}
