import type { ComponentChildren, VNode } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import type { Display } from '../contract/display.ts';
import { Answer } from './answer/answer.tsx';
import { bareDisplay } from './bare-display.ts';
import { Cautions } from './cautions.tsx';
import { Comparison } from './comparison.tsx';
import type { Language } from './language.ts';
import { type Choice, type Scene, SceneContext, type SceneSource } from './scene.ts';
import type { ReadWhole, Shown } from './shown.ts';
import { Source } from './source.tsx';
import { Tally } from './tally.tsx';
import { textsIn } from './texts/texts.ts';

export interface EvidenceProps {
  result: Shown;
  display?: Display;
  language: Language;
  /** Without it, a cut text has no button that shows all of it. */
  readWhole?: ReadWhole;
  /** The text is the user's own, and is named so. */
  draft?: boolean;
  /** For a page with no script: every source is open with its hash, and every linked sentence is highlighted. */
  still?: boolean;
  /** Stands between the answer and its sources. */
  children?: ComponentChildren;
}

/** An answer with its sources, and what the checks saw. Another `result` starts afresh. */
export function Evidence(props: EvidenceProps): VNode {
  const key = useMemo(() => Symbol(), [props.result]);
  if (props.result.status !== 'pending') return <Answered key={key} {...props} />;
  return (
    <p class="ev-waiting" role="status" lang={props.language}>
      {textsIn(props.language).pending}
    </p>
  );
}

function Answered(props: EvidenceProps): VNode {
  const { result, language, readWhole, draft = false, still = false } = props;
  const texts = textsIn(language);
  const display = useMemo(
    () => (props.display && props.display.v <= 2 ? props.display : bareDisplay(result)),
    [props.display],
  );
  const sources = sourcesOf(result, display, still);
  const [choice, setChoice] = useState(() => firstChoice(display));
  const origin = useRef<HTMLElement>(null);

  function choose(next: Choice, from: HTMLElement): void {
    origin.current = from;
    // A new object, so that choosing the same again brings it back in sight.
    setChoice({ ...next });
  }
  function goBack(): void {
    origin.current?.scrollIntoView({ block: 'nearest' });
    origin.current?.closest<HTMLElement>('button, [tabindex]')?.focus({ preventScroll: true });
  }

  const scene: Scene = {
    display,
    sources,
    language,
    texts,
    draft,
    readWhole,
    ...(!still && { choice, choose }),
  };
  const conflicts = display.statements.flatMap((statement, index) =>
    statement.verdict === 'differs' ? [<Comparison statement={statement} index={index} />] : [],
  );
  const empty = result.answer.trim() === '';
  return (
    <SceneContext.Provider value={scene}>
      <div class="ev" lang={language} data-still={still || undefined}>
        <Cautions result={result} />
        {conflicts.length > 0 && (
          <ul class="ev-comparisons" aria-label={texts.conflicts}>
            {conflicts}
          </ul>
        )}
        <div class="ev-columns">
          <section>
            <h3>{draft ? texts.draft : texts.answer}</h3>
            {empty ? (
              <p class="ev-note">{texts.noAnswer}</p>
            ) : (
              <Answer opening={display.answer ?? result.answer} uri={display.answer_uri} />
            )}
            {!empty && sources.length > 0 && <Tally />}
          </section>
          {props.children}
          {sources.length > 0 && (
            <section class="ev-sources">
              <h3>{texts.sources}</h3>
              <ol>
                {sources.map((source) => (
                  <Source source={source} goBack={origin.current ? goBack : undefined} />
                ))}
              </ol>
            </section>
          )}
        </div>
      </div>
    </SceneContext.Provider>
  );
}

function sourcesOf(result: Shown, display: Display, withHashes: boolean): SceneSource[] {
  return display.sources.map((source, i) => ({
    ...source,
    n: i + 1,
    text: source.text ?? result.sources?.[i]?.text ?? '',
    sha256: withHashes ? result.sources?.[i]?.sha256 : undefined,
  }));
}

/** What most needs a look: a conflict, else the first linked statement, else the first source that is cited. */
function firstChoice({ statements, marks }: Display): Choice {
  const linked = statements.flatMap(({ verdict, links: [link] }, statement) =>
    link ? [{ verdict, source: link.source, statement }] : [],
  );
  const first = linked.find(({ verdict }) => verdict === 'differs') ?? linked[0];
  return {
    source: first?.source ?? marks.flatMap(({ sources }) => sources)[0] ?? 1,
    statement: first?.statement,
  };
}
