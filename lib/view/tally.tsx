import type { VNode } from 'preact';
import { Sign } from './answer/markers.tsx';
import { useScene } from './scene.ts';

const VERDICTS = ['differs', 'linked', 'not_found', 'not_checked'] as const;

/** How many statements got each verdict, which is also the key to the signs, and what the checks cannot see. */
export function Tally(): VNode {
  const { display, texts } = useScene();
  const { counts, statements, marks_from_zero } = display;
  const unlisted = VERDICTS.reduce((sum, verdict) => sum + counts[verdict], 0) - statements.length;
  return (
    <div class="ev-tally">
      <ul>
        {VERDICTS.filter((verdict) => counts[verdict] > 0).map((verdict) => (
          <li>
            <Sign verdict={verdict} /> {texts.counts[verdict](counts[verdict])}
          </li>
        ))}
      </ul>
      <p>{statements.length > 0 ? texts.scope : texts.nothingChecked}</p>
      {unlisted > 0 && <p>{texts.unlisted(unlisted)}</p>}
      {marks_from_zero && <p>{texts.marksFromZero}</p>}
    </div>
  );
}
