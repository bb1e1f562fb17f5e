import type { VNode } from 'preact';
import { useScene } from './scene.ts';
import { Counts } from './verdict.tsx';

/** How many statements got each verdict, and what the checks cannot see. */
export function Tally(): VNode {
  const { display, texts, language } = useScene();
  const { v, counts, statements, marks_from_zero } = display;
  const unlisted = Object.values(counts).reduce((sum, count) => sum + count, 0) - statements.length;
  return (
    <div class="ev-tally">
      <Counts counts={counts} v={v} language={language} />
      <p>{statements.length > 0 ? texts.scope : texts.nothingChecked}</p>
      {unlisted > 0 && <p>{texts.unlisted(unlisted)}</p>}
      {marks_from_zero && <p>{texts.marksFromZero}</p>}
    </div>
  );
}
