import type { VNode } from 'preact';
import type { Display } from '../contract/display.ts';
import type { Language } from './language.ts';
import type { ReadWhole, Shown } from './shown.ts';

export interface EvidenceProps {
  result: Shown;
  display?: Display;
  language: Language;
  /** Without it, a cut text has no button that shows all of it. */
  readWhole?: ReadWhole;
  /** The text is the user's own, and is named so. */
  draft?: boolean;
}

export function Evidence({ result, language }: EvidenceProps): VNode {
  return (
    <div class="ev" lang={language}>
      {result.answer}
    </div>
  );
}
