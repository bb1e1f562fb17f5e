/** From `start` up to `end`, in UTF-16 units. */
export interface Span {
  start: number;
  end: number;
}

/** What a stretch of plain text was, before its markup was taken away. */
export type Part = Span &
  (
    | { kind: 'row' | 'heading' | 'sub' | 'formula' }
    /** `pasted`: its cells were parted by tabs or commas. */
    | { kind: 'table'; pasted?: true }
    /** Raised digits are raised in `text` too (10¹¹), so that it reads rightly without its parts. */
    | { kind: 'sup' }
    /** It has no text. `raw` is its whole markup, and `inline` says that the markup holds the picture's bytes. */
    | { kind: 'image'; raw: Span; inline: boolean }
    | { kind: 'cell'; header: boolean; colspan: number; rowspan: number }
  );

export const CELL_SEPARATOR = ' | ';

/** An answer or a passage as a person reads it, with the way back to the text that the backend sent. */
export interface Plain {
  raw: string;
  /** A paragraph, a list item or a table's row is one line. Cells are parted by ` | `. */
  text: string;
  /** In `text`, by their start; one that holds another comes first. */
  parts: Part[];
  /** The edits of each step from `raw` to `text`. */
  steps: Move[][];
}

/** An edit's place in the text before it, and in the text after it. */
export type Move = Record<'before' | 'after', Span>;
