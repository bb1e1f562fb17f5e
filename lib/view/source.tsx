import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { DisplayLink } from '../contract/display.ts';
import { Citation } from './citation.tsx';
import { languageOf } from './language.ts';
import { Passage } from './passage.tsx';
import { placeOf } from './places.ts';
import { type Scene, type SceneSource, useScene } from './scene.ts';
import { useWhole } from './whole.tsx';

interface Props {
  source: SceneSource;
  /** Returns the reader to where they chose from. Absent until they have chosen. */
  goBack?: () => void;
}

export function Source({ source, goBack }: Props): VNode {
  const scene = useScene();
  const { texts, choice, choose } = scene;
  const { whole, button, ref: box } = useWhole<HTMLDivElement>(source.whole_uri);
  const item = useRef<HTMLLIElement>(null);
  const links = linksInto(source.n, scene);
  const chosen = choice?.source === source.n;

  // Opening or closing a source by hand holds until the next choice.
  const [byHand, setByHand] = useState<{ open: boolean; since: typeof choice }>();
  const open = !choose || (byHand && byHand.since === choice ? byHand.open : chosen || links.length > 0);

  useLayoutEffect(() => {
    if (!open || !box.current) return;
    const sentence = centreSentence(box.current);
    // The view opens on a choice of its own, which must not move the page.
    if (!chosen || !goBack) return;
    box.current.focus({ preventScroll: true });
    item.current?.scrollIntoView({ block: 'nearest' });
    sentence?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [choice, whole]);

  const text = whole ?? source.text;
  const empty = text.trim() === '';
  return (
    <li
      class="ev-source"
      id={`source-${source.n}`}
      data-open={open || undefined}
      ref={item}
      onKeyDown={({ key }) => key === 'Escape' && goBack?.()}
    >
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
              linked={links.map(({ place }) => place)}
              conflicts={links.map(({ conflict }) => conflict)}
            />
          ) : (
            <Passage
              text={text}
              linked={links.map(({ place }) => placeOf(source.text.slice(...place), whole) ?? [0, 0])}
            />
          )}
        </div>
        {source.sha256 && <p class="ev-hash">SHA-256 {source.sha256}</p>}
        {button}
        {chosen && goBack && (
          <button type="button" class="ev-link ev-back" onClick={goBack}>
            {texts.back}
          </button>
        )}
      </div>
    </li>
  );
}

/** Those of the chosen statement, or in the export those of all. */
function linksInto(n: number, { display, choice, choose }: Scene): DisplayLink[] {
  return display.statements
    .filter((_, index) => !choose || index === choice?.statement)
    .flatMap(({ links }) => links.filter(({ source }) => source === n));
}

/** Scrolls the passage, and nothing around it, to its highlighted sentence. */
function centreSentence(box: HTMLElement): Element | null {
  const sentence = box.querySelector('.ev-conflict') ?? box.querySelector('mark');
  if (sentence) {
    const { top, height } = sentence.getBoundingClientRect();
    box.scrollTop += top - box.getBoundingClientRect().top - Math.max(0, (box.clientHeight - height) / 2);
  }
  return sentence;
}
