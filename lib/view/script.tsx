// A copy as plain text loses a script's position, so that 10 with a raised 11 would become 1011.
import type { ComponentChildren, VNode } from 'preact';

const RAISED = /[⁰¹²³⁴-⁹]/;
// Not a citation mark, a degree sign or ®, which read the same on the line.
const NEEDS_CARET = /^\s*[-−–－+(.\w０-９]/;

interface Props {
  tag: 'sup' | 'sub';
  /** What the children read as. */
  text: string;
  afterDigit?: boolean;
  children: ComponentChildren;
}

/** Raised characters stand as they are. Any other script gets a sign that shows only in a copy: 10^1.5. */
export function Script({ tag: Tag, text, afterDigit = false, children }: Props): VNode {
  if (Tag === 'sup' && RAISED.test(text)) return <sup data-raised>{children}</sup>;
  const needsSign = Tag === 'sup' ? NEEDS_CARET.test(text) : afterDigit;
  return (
    <Tag>
      {needsSign && <span class="ev-copied">{Tag === 'sup' ? '^' : '_'}</span>}
      {children}
    </Tag>
  );
}
