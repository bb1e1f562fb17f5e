import type { ComponentChildren, VNode } from 'preact';
import { type Choice, useScene } from './scene.ts';

interface Props {
  to: Choice;
  class: string;
  label?: string;
  children: ComponentChildren;
}

/** Leads to a statement's pair or to a source: a button, or in the export a link within the file. */
export function Pointer({ to, label, children, class: className }: Props): VNode {
  const { choose, choice } = useScene();
  const common = { class: className, 'aria-label': label, title: label };
  if (!choose) {
    return (
      <a {...common} href={`#source-${to.source}`}>
        {children}
      </a>
    );
  }
  const current = choice && choice.source === to.source && choice.statement === to.statement;
  return (
    <button
      {...common}
      type="button"
      aria-current={current || undefined}
      onClick={(event) => choose(to, event.currentTarget)}
    >
      {children}
    </button>
  );
}
