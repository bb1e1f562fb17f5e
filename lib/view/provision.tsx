import type { VNode } from 'preact';
import type { DisplayLink, Place } from '../contract/display.ts';
import { languageOf } from './language.ts';
import { placeOfPart } from './parts.ts';
import { Passage } from './passage.tsx';
import { holds, overlap } from './places.ts';
import type { SceneSource } from './scene.ts';

/**
 * What a statement was set against in one source, and what governs that, in the source's order. Rows and headers are
 * drawn as their table, with no other rows.
 */
export function Provision({ source, links }: { source: SceneSource; links: DisplayLink[] }): VNode {
  const { text, parts = [] } = source;
  const placesOf = (name: string): Place[] => parts.filter(([kind]) => kind === name).map(placeOfPart);
  const quoted = links.map(({ place }) => place);
  const places = [...quoted, ...links.flatMap(({ context = [] }) => context)];
  const [tables, rows] = [placesOf('table'), placesOf('row')];
  const blockOf = (place: Place): Place =>
    (rows.some((row) => overlap(row, place)) && tables.find((table) => holds(table, place))) || place;
  const distinct = places.filter((place, i) => places.findIndex((other) => holds(other, place)) === i);
  const blocks = [...new Set(distinct.map(blockOf))].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  const marks = {
    conflict: links.map(({ conflict }) => conflict),
    'left-out': links.flatMap(({ left_out = [] }) => left_out),
  };
  return (
    <div lang={languageOf(text)}>
      {blocks.map((block) => {
        const words = <Passage text={text} parts={parts} within={block} rows={places} marks={marks} />;
        const isQuoted = quoted.some((place) => holds(block, place));
        return isQuoted ? <blockquote>{words}</blockquote> : <div class="ev-context">{words} </div>;
      })}
    </div>
  );
}
