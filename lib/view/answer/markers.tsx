import type { VNode } from 'preact';
import type { DisplayStatement } from '../../contract/display.ts';
import { Pointer } from '../pointer.tsx';
import { useScene } from '../scene.ts';
import { Sign, verdictText } from '../verdict.tsx';

/** One source of a citation mark. The brackets are there for whoever copies or prints the answer. */
export function Cite({ source, statement }: { source: number; statement?: number }): VNode {
  const { texts } = useScene();
  return (
    <span class="ev-held">
      <Pointer to={{ source, statement }} class="ev-cite" label={texts.source(source)}>
        <span>[{source}]</span>
      </Pointer>
    </span>
  );
}

/** A statement that was not checked has nothing to show, unless a figure or a citation led to a provision. */
export function canBeChosen({ verdict, links }: DisplayStatement): boolean {
  return verdict !== 'not_checked' || links.length > 0;
}

/** The verdict's sign, after its statement. */
export function Marker({ statement, index }: { statement: DisplayStatement; index: number }): VNode {
  const { display, language, choose } = useScene();
  const { verdict } = statement;
  const label = verdictText(verdict, display.v, language);
  if (!choose || !canBeChosen(statement)) return <Sign verdict={verdict} v={display.v} label={label} />;
  return (
    <Pointer to={{ statement: index }} class="ev-marker" label={label}>
      <Sign verdict={verdict} v={display.v} />
    </Pointer>
  );
}
