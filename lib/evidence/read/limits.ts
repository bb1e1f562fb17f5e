// Far more than any real reply holds. A result says when one of them was reached.

/** Figures are looked up in this much of the answer, and in this much of all the sources together. */
export const MAX_CHARS = 1_000_000;
export const MAX_FIGURES = 30_000;

/** Statements are read from this much of the answer. */
export const MAX_ANSWER_CHARS = 100_000;
export const MAX_STATEMENTS = 2000;

/** They are compared with the sources only if all of these together are no longer. */
export const MAX_SOURCE_CHARS = 400_000;
export const MAX_SOURCE_SENTENCES = 20_000;

/** Statements are compared until they have taken this much work together, and one may take a tenth. A usual one takes 2,000. */
export const MAX_WORK = 4_000_000;

/** The first `count` items, and whether those were all. */
export function upTo<T>(count: number, all: Iterable<T>): { items: T[]; complete: boolean } {
  const items: T[] = [];
  for (const item of all) {
    if (items.length >= count) return { items, complete: false };
    items.push(item);
  }
  return { items, complete: true };
}
