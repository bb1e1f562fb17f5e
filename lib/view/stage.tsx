import type { ComponentChildren, VNode } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import type { Display } from '../contract/display.ts';
import { displayToDraw } from './bare-display.ts';
import type { Language } from './language.ts';
import { type Choice, type Scene, SceneContext } from './scene.ts';
import { kindOf, type ReadWhole, type Shown } from './shown.ts';
import { textsIn } from './texts/texts.ts';

export interface StageProps {
  result: Shown;
  display?: Display;
  language: Language;
  /** Without it, a cut text has no button that shows all of it. */
  readWhole?: ReadWhole;
  /** The text is the user's own, and is named so. A record says so itself. */
  draft?: boolean;
  /** For a page with no script: nothing can be chosen, so every pair and every passage is shown. */
  still?: boolean;
}

/** Gives the parts of the view their scene, and keeps the reader's choice. */
export function Stage(props: StageProps & { children: ComponentChildren }): VNode {
  const { result, language, readWhole, draft, still } = props;
  const display = useMemo(() => displayToDraw(result, props.display), [result, props.display]);
  const [choice, setChoice] = useState<Choice>();
  const root = useRef<HTMLDivElement>(null);
  const origin = useRef<HTMLElement | undefined>(undefined);

  function choose(next: Choice, from?: HTMLElement): void {
    origin.current = from;
    // A new object, so that choosing the same again brings it back in sight.
    setChoice({ ...next });
  }
  function goBack(): void {
    const back = origin.current ?? root.current?.querySelector<HTMLElement>('.ev-marker[aria-current]');
    // From a passage, the way back leads first to the pair that cited it.
    setChoice(back?.closest('.ev-chosen') ? { statement: choice?.statement } : undefined);
    origin.current = undefined;
    back?.focus();
  }

  const scene: Scene = {
    kind: draft ? 'draft' : kindOf(result),
    display,
    sources: display.sources.map((source, i) => ({
      ...source,
      n: i + 1,
      text: source.text ?? result.sources?.[i]?.text ?? '',
      sha256: result.sources?.[i]?.sha256,
    })),
    language,
    texts: textsIn(language),
    readWhole,
    ...(!still && { choice, choose, goBack }),
  };
  return (
    <SceneContext.Provider value={scene}>
      <div
        class="ev"
        lang={language}
        data-still={still || undefined}
        ref={root}
        onKeyDown={({ key }) => key === 'Escape' && choice && goBack()}
      >
        {props.children}
      </div>
    </SceneContext.Provider>
  );
}
