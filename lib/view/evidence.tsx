import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { Answer } from './answer/answer.tsx';
import { Cautions } from './cautions.tsx';
import { Chosen } from './chosen.tsx';
import { Comparison } from './comparison.tsx';
import { firstFew } from './first-few.ts';
import { useScene } from './scene.ts';
import type { Shown } from './shown.ts';
import { Sources } from './source.tsx';
import { Stage, type StageProps } from './stage.tsx';
import { Scope, Tally } from './tally.tsx';
import { textsIn } from './texts/texts.ts';

/** An answer or a draft with its sources and what the checks saw, or passages alone. Another `result` starts afresh. */
export function Evidence(props: StageProps): VNode {
  const { result, language } = props;
  const key = useMemo(() => Symbol(), [result]);
  if (result.status === 'pending') {
    return (
      <p class="ev-waiting" role="status" lang={language}>
        {textsIn(language).pending}
      </p>
    );
  }
  return (
    <Stage key={key} {...props}>
      <Cautions result={result} />
      <Body result={result} />
    </Stage>
  );
}

function Body({ result }: { result: Shown }): VNode {
  const scene = useScene();
  const { kind, display, sources, texts, choose } = scene;
  if (kind === 'passages') return <Sources />;

  const text = display.answer ?? result.answer ?? '';
  const compared = text.trim() !== '' && sources.length > 0;
  const first = firstFew(scene);
  const others = display.statements.map((_, index) => index).filter((index) => !first.includes(index));
  return (
    <>
      {compared && <Tally />}
      <Comparisons class="ev-first" heading={texts.first} indexes={first} />
      <div class="ev-columns">
        <section>
          <h3>{texts.text[kind]}</h3>
          <Answer opening={text} uri={display.answer_uri} />
          {compared && <Scope />}
        </section>
        <div class="ev-side">
          {choose ? (
            <Chosen />
          ) : (
            <Comparisons heading={texts.statements(first.length > 0)} indexes={others} />
          )}
          <Sources />
        </div>
      </div>
    </>
  );
}

function Comparisons(props: { heading: string; indexes: number[]; class?: string }): VNode | null {
  if (props.indexes.length === 0) return null;
  return (
    <section class={props.class}>
      <h3>{props.heading}</h3>
      {props.indexes.map((index) => (
        <Comparison index={index} />
      ))}
    </section>
  );
}
