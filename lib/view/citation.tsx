import type { VNode } from 'preact';
import { languageOf } from './language.ts';
import { type SceneSource, useScene } from './scene.ts';

/** A source as a person cites it. The backend's other fields are not shown. */
export function Citation({ source: { n, title, clause, page, status } }: { source: SceneSource }): VNode {
  const { texts } = useScene();
  const place = [clause, page && texts.page(page), status].filter(Boolean).join(' · ');
  return (
    <span class="ev-citation">
      <span class="ev-number">[{n}]</span>{' '}
      <span>
        <span class="ev-title" lang={title && languageOf(title)}>
          {title || texts.untitled}
        </span>{' '}
        {place && <span class="ev-place">{place}</span>}
      </span>
    </span>
  );
}
