import { diffArrays } from 'diff';
import type { DiffRun } from '../contract/changes.ts';
import { keyOf } from './reading.ts';

/** A whole figure, a Latin word or one other character, with the spacing after it. */
const TOKEN = /(?:\d+(?:[.,]\d+)*|[〇零一二两三四五六七八九十百千万亿]+|\p{Script=Latin}+|[^\s|])[\s|]*/gu;
/** Past this, the texts are shown one after the other: the search would be slow, and its result unreadable. */
const MAX_EDITS = 1000;

/** The words that a plain text lost and gained. */
export function diffOf(was: string, now: string): DiffRun[] {
  const [old, later] = [tokensOf(was), tokensOf(now)];
  const parts = diffArrays(old, later, {
    comparator: (a, b) => a.key === b.key,
    maxEditLength: MAX_EDITS,
  }) ?? [
    { value: old, removed: true, added: false },
    { value: later, removed: false, added: true },
  ];
  const runs: DiffRun[] = [];
  let [removed, added] = ['', ''];
  const flush = () => {
    if (removed) runs.push({ text: removed, change: 'removed' });
    if (added) runs.push({ text: added, change: 'added' });
    [removed, added] = ['', ''];
  };
  for (const [i, part] of parts.entries()) {
    const text = part.value.map((token) => token.text).join('');
    // One character that two changes happen to share would cut both into crumbs.
    const isCrumb = part.value.length === 1 && i > 0 && i < parts.length - 1;
    if (part.added || part.removed || isCrumb) {
      if (!part.added) removed += text;
      if (!part.removed) added += text;
    } else {
      flush();
      runs.push({ text });
    }
  }
  flush();
  return runs;
}

function tokensOf(text: string): { text: string; key: string }[] {
  return (text.match(TOKEN) ?? []).map((token) => ({ text: token, key: keyOf(token) }));
}
