import type { VNode } from 'preact';
import type { DisplayStatement } from '../../contract/display.ts';
import { Pointer } from '../pointer.tsx';
import { useScene } from '../scene.ts';
import { Sign, verdictText } from '../verdict.tsx';

/** One source of a citation mark. The brackets are there for whoever copies or prints the answer. */
export function Cite({ source, statement }: { source: number; statement?: number }): VNode {
  const { texts } = useScene();
  return (
    <Pointer to={{ source, statement }} class="ev-cite" label={texts.source(source)}>
      <span>[{source}]</span>
    </Pointer>
  );
}

/**
 * Stands after a statement. A linked one needs none if its own mark leads to its sentence. One that was not checked
 * needs one only if it has a mark, since it would then look like a linked one.
 */
export function Marker({
  statement,
  index,
  cited,
}: {
  statement: DisplayStatement;
  index: number;
  cited: number[];
}): VNode | null {
  const { texts, display, language } = useScene();
  const { verdict, links } = statement;
  const source = links[0]?.source;
  if (verdict === 'linked' && (!source || cited.includes(source))) return null;
  if (verdict === 'not_checked' && cited.length === 0) return null;
  const label = verdictText(verdict, display.v, language);
  if (!source) return <Sign verdict={verdict} v={display.v} label={label} />;
  return (
    <Pointer to={{ source, statement: index }} class="ev-marker" label={`${label} · ${texts.source(source)}`}>
      <Sign verdict={verdict} v={display.v} />
    </Pointer>
  );
}
