/** `size` units that two texts share, from `old` in one and from `later` in the other. */
export interface Block {
  old: number;
  later: number;
  size: number;
}

/** Fewer units in a row are shared by chance. */
const SEED = { han: 3, other: 10 };
const MAX_PLACES = 8;

/**
 * Gives a function that finds what another text shares with this one, in order. The longest block is placed first,
 * so that a stock phrase elsewhere does not break it up, as it would in a shortest edit.
 */
export function blockFinder(old: string): (later: string) => Block[] {
  const seed = Math.min(old.length, /\p{Script=Han}/u.test(old) ? SEED.han : SEED.other);
  const places = new Map<string, number[]>();
  for (let i = 0; seed > 0 && i + seed <= old.length; i++) {
    const found = places.get(old.slice(i, i + seed));
    if (!found) places.set(old.slice(i, i + seed), [i]);
    else if (found.length < MAX_PLACES) found.push(i);
  }

  return (later) => {
    const blocks: Block[] = [];
    const reached = new Map<number, number>();
    for (let j = 0; j + seed <= later.length; j++) {
      for (const i of places.get(later.slice(j, j + seed)) ?? []) {
        if (j < (reached.get(j - i) ?? 0)) continue;
        let [back, on] = [0, seed];
        while (back < i && old[i - back - 1] === later[j - back - 1]) back++;
        while (i + on < old.length && old[i + on] === later[j + on]) on++;
        reached.set(j - i, j + on);
        blocks.push({ old: i - back, later: j - back, size: back + on });
      }
    }
    return inOrder(blocks, seed);
  };
}

function inOrder(all: Block[], seed: number): Block[] {
  const blocks = all.filter(({ size }) => size >= seed);
  if (blocks.length === 0) return [];
  const best = blocks.reduce((longest, block) => (block.size > longest.size ? block : longest));
  const before = blocks.map(({ old, later, size }) => ({
    old,
    later,
    size: Math.min(size, best.old - old, best.later - later),
  }));
  const after = blocks.map(({ old, later, size }) => {
    const cut = Math.max(0, best.size + Math.max(best.old - old, best.later - later));
    return { old: old + cut, later: later + cut, size: size - cut };
  });
  return [...inOrder(before, seed), best, ...inOrder(after, seed)];
}
