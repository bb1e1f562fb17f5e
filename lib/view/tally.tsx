import type { VNode } from 'preact';
import { useScene } from './scene.ts';
import { Counts } from './verdict.tsx';

/** How many statements got each verdict, and what the verdicts mean that do not say it themselves. */
export function Tally(): VNode {
  const { display, texts, language } = useScene();
  const { v, counts, statements } = display;
  const unlisted = Object.values(counts).reduce((sum, count) => sum + count, 0) - statements.length;
  return (
    <div class="ev-tally">
      <Counts counts={counts} v={v} language={language} />
      {statements.length === 0 && <p>{texts.nothingChecked}</p>}
      {Boolean(counts.reworded) && <p>{texts.aboutReworded}</p>}
      {v === 1 && Boolean(counts.linked) && <p>{texts.aboutOlderCheck}</p>}
      {unlisted > 0 && <p>{texts.unlisted(unlisted)}</p>}
    </div>
  );
}

/** What the checks cannot see. */
export function Scope(): VNode {
  const { display, texts } = useScene();
  return (
    <p class="ev-scope">
      {display.statements.length > 0 && texts.scope} {display.marks_from_zero && texts.marksFromZero}
    </p>
  );
}
