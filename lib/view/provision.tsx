import type { VNode } from 'preact';
import type { DisplayLink, Place } from '../contract/display.ts';
import { languageOf } from './language.ts';
import { placeOfPart } from './parts.ts';
import { Passage } from './passage.tsx';
import { holds } from './places.ts';
import type { SceneSource } from './scene.ts';

/**
 * What a statement was set against in one source, and what governs that, in the source's order. Rows and headers are
 * drawn as their table, with no other rows.
 */
export function Provision({ source, links }: { source: SceneSource; links: DisplayLink[] }): VNode {
  const { text, parts = [] } = source;
  const quoted = links.map(({ place }) => place);
  const places = [...quoted, ...links.flatMap(({ context = [] }) => context)];
  const tables = parts.filter(([kind]) => kind === 'table').map(placeOfPart);
  const blockOf = (place: Place): Place => tables.find((table) => holds(table, place)) ?? place;
  const blocks = places
    .map(blockOf)
    .filter((block, i, all) => all.findIndex((other) => holds(other, block)) === i)
    .sort((a, b) => a[0] - b[0]);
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
