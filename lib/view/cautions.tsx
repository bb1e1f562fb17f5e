import type { VNode } from 'preact';
import type { Warning } from '../contract/warning.ts';
import { overlap } from './places.ts';
import { type Scene, useScene } from './scene.ts';
import type { Shown } from './shown.ts';
import { wording } from './texts/texts.ts';

/** Warnings and notices. Their own messages are for a model, so each is worded here by its code. */
export function Cautions({ result }: { result: Shown }): VNode | null {
  const scene = useScene();
  const { texts, sources } = scene;
  const lines = [
    ...(result.notices ?? []).map(({ code, source, message }) =>
      wording(texts.cautions, code)({ message, source, status: sources[(source ?? 0) - 1]?.status }),
    ),
    ...result.warnings
      .filter((warning) => isNews(warning, scene))
      .map(({ code, figure, message }) => wording(texts.cautions, code)({ message, figure })),
  ];
  if (lines.length === 0) return null;
  return (
    <ul class="ev-cautions" aria-label={texts.warnings}>
      {[...new Set(lines)].map((line) => (
        <li>{line}</li>
      ))}
    </ul>
  );
}

function isNews({ code, figure }: Warning, { display, sources, choose }: Scene): boolean {
  // A passage that was cut for the model is most often whole here.
  if (code === 'truncated') return Boolean(display.answer_uri) || sources.some(({ whole_uri }) => whole_uri);
  if (code !== 'unsupported_figure' || !choose) return true;
  // A figure that already stands beside the source's needs no second warning.
  return !display.flags.some(
    (flag) =>
      flag.figure === figure && display.statements.some(({ conflict }) => overlap(conflict, flag.place)),
  );
}
