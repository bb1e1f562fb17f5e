import type { Part as DisplayPart } from '../../../contract/display.ts';
import type { Part } from '../../read/plain/plain.ts';
import type { Kept } from './kept.ts';

/**
 * At most `max` of the parts that were kept whole. A table is drawn whole or not at all, since one that has lost
 * rows may put a figure under the wrong heading. Its rows then read as lines, with bars between the cells.
 */
export function partsIn(kept: Kept, parts: Part[], max: number): DisplayPart[] {
  const drawn: DisplayPart[] = [];
  const firstLeftOut = parts[max]?.start ?? Infinity;
  let tableEnd = -1;
  for (const part of parts.slice(0, max)) {
    const place = kept.placeOf(part);
    if (!place || place[1] - place[0] !== part.end - part.start || part.end >= firstLeftOut) continue;
    if (part.kind === 'table') tableEnd = Math.max(tableEnd, part.end);
    if (part.kind === 'formula' || ((part.kind === 'row' || part.kind === 'cell') && part.end > tableEnd))
      continue;

    if (part.kind !== 'cell') drawn.push([part.kind, ...place]);
    else {
      const cell: [DisplayPart[0], number, number] = [part.header ? 'header' : 'cell', ...place];
      drawn.push(part.colspan > 1 || part.rowspan > 1 ? [...cell, part.colspan, part.rowspan] : cell);
    }
  }
  return drawn;
}
