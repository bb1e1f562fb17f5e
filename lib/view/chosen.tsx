import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { canBeChosen } from './answer/markers.tsx';
import { Comparison } from './comparison.tsx';
import { useScene } from './scene.ts';

const STEP_OF_KEY: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** The chosen statement above its provision. Buttons and the arrow keys step through the text, in its order. */
export function Chosen(): VNode | null {
  const { display, texts, choice, choose, goBack } = useScene();
  const panel = useRef<HTMLElement>(null);
  const order = display.statements.flatMap((statement, index) => (canBeChosen(statement) ? index : []));
  const at = order.indexOf(choice?.statement ?? -1);
  const index = order[at];

  useLayoutEffect(() => {
    const element = panel.current;
    if (!element || choice?.source) return;
    if (!element.contains(document.activeElement)) element.focus({ preventScroll: true });
    // Both in sight if they fit, and else the pair.
    element.closest('.ev')?.querySelector('.ev-statement[data-chosen]')?.scrollIntoView({ block: 'nearest' });
    element.scrollIntoView({ block: 'nearest' });
  }, [choice]);

  const step = (by: number): void => choose?.({ statement: order.at((at + by) % order.length) });

  function onKeyDown(event: KeyboardEvent): void {
    const by = STEP_OF_KEY[event.key];
    // With a modifier, the arrows are the browser's Back and Forward, or extend a selection.
    if (!by || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    panel.current?.focus({ preventScroll: true });
    step(by);
  }

  if (order.length === 0) return null;
  if (index === undefined) {
    return (
      <p class="ev-invitation">
        {texts.chooseOne}{' '}
        <button type="button" class="ev-link" onClick={() => step(1)}>
          {texts.stepThrough}
        </button>
      </p>
    );
  }
  return (
    <section class="ev-chosen" aria-label={texts.chosen} tabIndex={-1} ref={panel} onKeyDown={onKeyDown}>
      <div class="ev-steps">
        <h3>{texts.position(at + 1, order.length)}</h3>
        <Step name="previous" shortcut="ArrowLeft" onClick={() => step(-1)} />
        <Step name="next" shortcut="ArrowRight" onClick={() => step(1)} />
        <Step name="close" shortcut="Escape" onClick={goBack} />
      </div>
      <div class="ev-pair" aria-live="polite">
        <Comparison key={index} index={index} />
      </div>
    </section>
  );
}

interface StepProps {
  name: 'previous' | 'next' | 'close';
  shortcut: string;
  onClick?: () => void;
}

function Step({ name, shortcut, onClick }: StepProps): VNode {
  const label = useScene().texts[name];
  return (
    <button
      type="button"
      data-step={name}
      aria-label={label}
      title={label}
      aria-keyshortcuts={shortcut}
      onClick={onClick}
    />
  );
}
