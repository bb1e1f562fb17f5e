import { type ComponentChild, h, type VNode } from 'preact';
import type { Part, Place } from '../contract/display.ts';
import { cutterAt, holds } from './places.ts';
import { useScene } from './scene.ts';
import { Script } from './script.tsx';

/** In order of rank: where two hold the same words, the first is drawn. */
const MARKS = ['conflict', 'added', 'left-out', 'quoted'] as const;

interface Props {
  text: string;
  parts?: Part[];
  /** Draws only this stretch, as one line. */
  within?: Place;
  marks?: Partial<Record<(typeof MARKS)[number], (Place | undefined)[]>>;
}

interface Nested {
  part: Part;
  inner: Nested[];
}

const MAX_DEPTH = 12;
const SEPARATORS = /^[\s|]*$/;

/** Plain text, with its tables and superscripts built again, and some of its words marked. */
export function Passage({ text, parts = [], within, marks = {} }: Props): VNode {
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
        const head = headOf(inner);
        const parting = head.at(-1)?.part[2] ?? start;
        return (
          <div class="ev-table">
            <table>
              <thead>{fill([start, parting], head, strayRow)}</thead>
              <tbody>{fill([parting, end], inner.slice(head.length), strayRow)}</tbody>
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

  const drawn = within
    ? parts.filter(([kind, start, end]) => (kind === 'sup' || kind === 'sub') && holds(within, [start, end]))
    : parts;
  return <>{fill(within ?? [0, text.length], nest(drawn))}</>;
}

/** The leading rows of headers, which paper repeats on each page. A cell cannot span from a head into a body. */
function headOf(rows: Nested[]): Nested[] {
  const firstOfBody = rows.findIndex(({ inner }) => inner.some(({ part: [kind] }) => kind !== 'header'));
  const head = rows.slice(0, Math.max(0, firstOfBody));
  const staysWithin = head.every(({ inner }, i) =>
    inner.every(({ part }) => i + (part[4] ?? 1) <= head.length),
  );
  return staysWithin ? head : [];
}

function nest(parts: Part[]): Nested[] {
  const top: Nested[] = [];
  const open: Nested[] = [];
  for (const part of parts) {
    while (open.length > 0 && !fits(part, open.at(-1)?.part)) open.pop();
    const nested = { part, inner: [] };
    (open.at(-1)?.inner ?? top).push(nested);
    if (open.length < MAX_DEPTH) open.push(nested);
  }
  return top;
}

/** Places alone cannot tell: an empty cell lies within the empty cell before it. */
function fits([kind, start, end]: Part, outer: Part | undefined): boolean {
  if (!outer || !holds([outer[1], outer[2]], [start, end])) return false;
  if (kind === 'row') return outer[0] === 'table';
  return kind === 'cell' || kind === 'header' ? outer[0] === 'row' : true;
}
