import { type ComponentChild, h, type VNode } from 'preact';
import type { Part, Place } from '../contract/display.ts';
import { excerptOf, headOf, nest, type Nested, placeOfPart } from './parts.ts';
import { cutterAt, holds } from './places.ts';
import { useScene } from './scene.ts';
import { Script } from './script.tsx';

/** In order of rank: where two hold the same words, the first is drawn. */
const MARKS = ['conflict', 'added', 'left-out', 'quoted'] as const;

interface Props {
  text: string;
  parts?: Part[];
  /** Draws only this stretch. */
  within?: Place;
  /** Of a table, draws only the rows at these places. */
  rows?: Place[];
  marks?: Partial<Record<(typeof MARKS)[number], (Place | undefined)[]>>;
}

const IN_A_TABLE = new Set(['row', 'cell', 'header']);
const SEPARATORS = /^[\s|]*$/;

/** Plain text, with its tables and superscripts built again, and some of its words marked. */
export function Passage({ text, parts = [], within = [0, text.length], rows, marks = {} }: Props): VNode {
  const { texts } = useScene();
  const cut = cutterAt(MARKS.flatMap((name) => marks[name] ?? []));

  const words = (stretch: Place): ComponentChild =>
    cut(stretch).map((place) => {
      const content = text.slice(...place);
      if (content === '') return null;
      const name = MARKS.find((one) => marks[one]?.some((marked) => holds(marked, place)));
      return name ? <mark class={`ev-${name}`}>{content}</mark> : content;
    });

  function fill([start, end]: Place, inner: Nested[], between = words): ComponentChild[] {
    const gap = (i: number): ComponentChild =>
      between([inner[i - 1]?.part[2] ?? start, inner[i]?.part[1] ?? end]);
    return [...inner.flatMap((nested, i) => [gap(i), draw(nested)]), gap(inner.length)];
  }

  // The bars between cells go. Other words there, such as a caption, get a cell of their own.
  const strayCell = (place: Place): ComponentChild =>
    !SEPARATORS.test(text.slice(...place)) && <td>{words(place)}</td>;
  const strayRow = (place: Place): ComponentChild => strayCell(place) && <tr>{strayCell(place)}</tr>;

  function draw({ part: [kind, start, end, colSpan, rowSpan], inner }: Nested): ComponentChild {
    const place: Place = [start, end];
    switch (kind) {
      case 'table': {
        const all = rows ? excerptOf(inner, rows) : inner;
        const head = headOf(all);
        const between = rows ? () => null : strayRow;
        const parting = head.at(-1)?.part[2] ?? start;
        return (
          <div class="ev-table">
            <table>
              <thead>{fill([start, parting], head, between)}</thead>
              <tbody>{fill([parting, end], all.slice(head.length), between)}</tbody>
            </table>
          </div>
        );
      }
      case 'row':
        return <tr>{fill(place, inner, strayCell)}</tr>;
      case 'cell':
      case 'header':
        return h(kind === 'cell' ? 'td' : 'th', { colSpan, rowSpan }, fill(place, inner));
      case 'heading':
        return <b>{fill(place, inner)}</b>;
      case 'sup':
      case 'sub':
        return (
          <Script tag={kind} text={text.slice(start, end)}>
            {fill(place, inner)}
          </Script>
        );
      case 'image':
        return (
          <span class="ev-image" data-label={texts.image}>
            {fill(place, inner)}
          </span>
        );
      default:
        return fill(place, inner);
    }
  }

  const inside = nest(parts.filter((part) => holds(within, placeOfPart(part))));
  // A row or a cell without its table is only its words.
  return (
    <>
      {fill(
        within,
        inside.filter(({ part: [kind] }) => !IN_A_TABLE.has(kind)),
      )}
    </>
  );
}
