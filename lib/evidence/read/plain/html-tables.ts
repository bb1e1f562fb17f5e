import { attributesOf, type Tag } from './html-tags.ts';
import { CELL_SEPARATOR, type Part } from './plain.ts';

const MAX_SPAN = 1000;

/** Follows a text's table tags. Any may be missing: HTML allows that, and passages are cut anywhere. */
export class Tables {
  readonly parts: Part[] = [];
  #table?: Part;
  #row?: Part;
  #cell?: Part;
  #inHead = false;
  /** How many tables are open within the cell. They are read as its words. */
  #nested = 0;
  readonly #textEnd: number;

  constructor(textEnd: number) {
    this.#textEnd = textEnd;
  }

  /** The text that takes the tag's place. */
  read(tag: Tag): string {
    const { name, closes } = tag;
    if (this.#nested > 0 || (name === 'table' && !closes && this.#cell)) {
      if (name === 'table') this.#nested += closes ? -1 : 1;
      return ' ';
    }
    if (name === 'td' || name === 'th') return closes ? this.#leaveCell(tag) : this.#enterCell(tag);

    this.#closeRow(tag.start);
    if (name === 'table') this.#closeTable(tag.start);
    if (name !== 'tr') this.#inHead = name === 'thead' && !closes;
    return '\n';
  }

  /** Ends a table that was never closed where its last row ends. */
  finish(): void {
    this.#closeTable(this.parts.findLast(({ kind }) => kind === 'row')?.end ?? 0);
  }

  #enterCell(tag: Tag): string {
    const separator = this.#row ? CELL_SEPARATOR : '\n';
    this.#closeCell(tag.start);
    const { colspan, rowspan } = attributesOf(tag);
    this.#openCell(tag.end, tag.name === 'th' || this.#inHead, spanCount(colspan), spanCount(rowspan));
    return separator;
  }

  #leaveCell(tag: Tag): string {
    // The passage starts within this cell.
    if (this.parts.length === 0) this.#openCell(0, tag.name === 'th', 1, 1);
    this.#closeCell(tag.start);
    if (this.#row) this.#row.end = tag.start;
    return ' ';
  }

  #openCell(start: number, header: boolean, colspan: number, rowspan: number): void {
    const span = { start, end: this.#textEnd };
    this.#table ??= this.#add({ kind: 'table', ...span });
    this.#row ??= this.#add({ kind: 'row', ...span });
    this.#row.end = span.end;
    this.#cell = this.#add({ kind: 'cell', ...span, header, colspan, rowspan });
  }

  #add(part: Part): Part {
    this.parts.push(part);
    return part;
  }

  #closeCell(at: number): void {
    if (this.#cell) this.#cell.end = at;
    this.#cell = undefined;
  }

  #closeRow(at: number): void {
    this.#closeCell(at);
    if (this.#row) this.#row.end = Math.min(this.#row.end, at);
    this.#row = undefined;
  }

  #closeTable(at: number): void {
    if (this.#table) this.#table.end = at;
    this.#table = undefined;
  }
}

function spanCount(attribute = ''): number {
  return Math.min(Math.max(Number.parseInt(attribute.replace(/["“”]/g, ''), 10) || 1, 1), MAX_SPAN);
}
