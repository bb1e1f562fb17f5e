import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { DisplayLink } from '../contract/display.ts';
import { Citation } from './citation.tsx';
import { languageOf } from './language.ts';
import { Passage } from './passage.tsx';
import { overlap, placeOf } from './places.ts';
import { type Scene, type SceneSource, useScene } from './scene.ts';
import { useWhole } from './whole.tsx';

export function Sources(): VNode | null {
  const { kind, sources, texts } = useScene();
  if (sources.length === 0) return null;
  return (
    <section class="ev-sources">
      <h3>{kind === 'passages' ? texts.passages(sources.length) : texts.sources}</h3>
      <ol>
        {sources.map((source) => (
          <Source source={source} />
        ))}
      </ol>
    </section>
  );
}

function Source({ source }: { source: SceneSource }): VNode {
  const scene = useScene();
  const { kind, texts, choice, choose, goBack } = scene;
  const { whole, button, ref: box } = useWhole<HTMLDivElement>(source.whole_uri);
  const item = useRef<HTMLLIElement>(null);
  const links = linksInto(source.n, scene);
  const visited = choice?.source === source.n;
  const wanted = kind === 'passages' || visited || backsChosen(source.n, scene);

  // Opening or closing a source by hand holds until the next choice.
  const [byHand, setByHand] = useState<{ open: boolean; since: typeof choice }>();
  const open = !choose || (byHand && byHand.since === choice ? byHand.open : wanted);

  useLayoutEffect(() => {
    if (!open || !box.current || !item.current?.parentElement) return;
    const sentence = box.current.querySelector('.ev-conflict') ?? box.current.querySelector('mark');
    if (sentence) centre(sentence, box.current);
    centre(item.current, item.current.parentElement);
    if (!visited) return;
    box.current.focus({ preventScroll: true });
    item.current.scrollIntoView({ block: 'nearest' });
    sentence?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [choice, whole, open]);

  const text = whole ?? source.text;
  const empty = text.trim() === '';
  return (
    <li class="ev-source" id={`source-${source.n}`} data-open={open || undefined} ref={item}>
      {choose ? (
        <button
          type="button"
          class="ev-head"
          aria-expanded={open}
          onClick={() => setByHand({ open: !open, since: choice })}
        >
          <Citation source={source} />
        </button>
      ) : (
        <div class="ev-head">
          <Citation source={source} />
        </div>
      )}
      <div class="ev-body">
        <div
          class="ev-passage"
          lang={empty ? undefined : languageOf(text)}
          role="group"
          aria-label={texts.source(source.n)}
          tabIndex={choose && 0}
          ref={box}
        >
          {empty ? (
            <span class="ev-note">{texts.noPassage}</span>
          ) : whole === undefined ? (
            <Passage
              text={text}
              parts={source.parts}
              marks={{
                conflict: links.map(({ conflict }) => conflict),
                quoted: links.map(({ place }) => place),
              }}
            />
          ) : (
            <Passage
              text={text}
              marks={{ quoted: links.map(({ place }) => placeOf(source.text.slice(...place), whole)) }}
            />
          )}
        </div>
        {!choose && source.sha256 && <p class="ev-hash">SHA-256 {source.sha256}</p>}
        {button}
        {visited && (
          <button type="button" class="ev-link ev-back" onClick={goBack}>
            {texts.back}
          </button>
        )}
      </div>
    </li>
  );
}

/** A statement with no provision can still be read against what it cites. */
function backsChosen(n: number, { display, choice }: Scene): boolean {
  const chosen = display.statements[choice?.statement ?? -1];
  if (chosen?.links.length) return chosen.links.some(({ source }) => source === n);
  return display.marks.some(
    ({ start, end, sources }) => sources.includes(n) && overlap(chosen?.place, [start, end]),
  );
}

/** Those of the chosen statement, or else those of all. */
function linksInto(n: number, { display, choice }: Scene): DisplayLink[] {
  return display.statements
    .filter((_, index) => index === (choice?.statement ?? index))
    .flatMap(({ links }) => links.filter(({ source }) => source === n));
}

/** Scrolls the box, and nothing around it. */
function centre(element: Element, box: Element): void {
  const { top, height } = element.getBoundingClientRect();
  box.scrollTop += top - box.getBoundingClientRect().top - Math.max(0, (box.clientHeight - height) / 2);
}
