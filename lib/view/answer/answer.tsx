import { type ComponentChild, h, type VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Display } from '../../contract/display.ts';
import { languageOf } from '../language.ts';
import { useScene } from '../scene.ts';
import { Script } from '../script.tsx';
import { useWhole } from '../whole.tsx';
import { annotator } from './annotate.tsx';
import { readMarkdown } from './markdown.ts';
import { leavesOf, type Piece } from './pieces.ts';

const NO_PLACES = { marks: [], flags: [], statements: [], formulas: [], tables: [] };

export function Answer({ opening, uri }: { opening: string; uri?: string }): VNode {
  const scene = useScene();
  const { whole, button, ref } = useWhole<HTMLDivElement>(uri);
  const answer = whole ?? opening;
  // The opening may have lost a picture, and its places then do not fit the whole.
  const placesFit = answer.startsWith(opening.slice(0, -1));
  const display: Display = placesFit ? scene.display : { ...scene.display, ...NO_PLACES };
  const pieces = useMemo(() => readMarkdown(answer, display), [answer]);
  const annotate = annotator(answer, leavesOf(pieces), { ...scene, display });

  function draw(piece: Piece): ComponentChild {
    if (!('tag' in piece)) return annotate(piece);
    if (piece.script) return <Script {...piece.script}>{piece.children.map(draw)}</Script>;
    const element = h(piece.tag, { value: piece.value }, ...piece.children.map(draw));
    return piece.tag === 'table' ? <div class="ev-table">{element}</div> : element;
  }

  if (answer.trim() === '') return <p class="ev-note">{scene.texts.noAnswer}</p>;
  return (
    <>
      <div class="ev-answer" lang={languageOf(answer)} ref={ref} tabIndex={-1}>
        {pieces.map(draw)}
      </div>
      {button}
    </>
  );
}
