// A verdict in words and as a sign. `v` is the version of the display that it came with.
import type { VNode } from 'preact';
import type { Display } from '../contract/display.ts';
import type { ListedVerdict } from '../contract/record.ts';
import type { Language } from './language.ts';
import { textsIn, wording } from './texts/texts.ts';

type Version = Display['v'];

const BY_DOUBT = ['differs', 'not_found', 'reworded', 'closest', 'linked', 'not_checked'] as const;

/** The older check's `linked` was only the closest sentence, and must not look like today's. */
function shownVerdict<Code extends string>(verdict: Code, v: Version): Code | ListedVerdict {
  return verdict === 'linked' && v === 1 ? 'closest' : verdict;
}

export function verdictText(verdict: string, v: Version, language: Language): string {
  return wording(textsIn(language).verdicts, shownVerdict(verdict, v));
}

/** What differs, for a statement that does. */
export function problemText(problem: string | undefined, language: Language): string {
  return wording(textsIn(language).problems, problem);
}

/** So that no verdict is told by colour alone. CSS draws it, and a copied answer has none. */
export function Sign({ verdict, v, label }: { verdict: string; v: Version; label?: string }): VNode {
  const spoken = label
    ? ({ role: 'img', 'aria-label': label, title: label } as const)
    : { 'aria-hidden': true };
  return <span class="ev-sign" data-verdict={shownVerdict(verdict, v)} {...spoken} />;
}

interface CountsProps {
  counts: Partial<Record<ListedVerdict, number>>;
  v: Version;
  language: Language;
}

/** How many statements got each verdict. It is also the key to the signs. */
export function Counts({ counts, v, language }: CountsProps): VNode {
  const texts = textsIn(language);
  return (
    <span class="ev-counts">
      {BY_DOUBT.filter((verdict) => counts[verdict]).map((verdict) => (
        <span>
          <Sign verdict={verdict} v={v} /> {texts.counts[shownVerdict(verdict, v)](counts[verdict] ?? 0)}{' '}
        </span>
      ))}
    </span>
  );
}
