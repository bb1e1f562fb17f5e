import type { VNode } from 'preact';
import type { Display } from '../contract/display.ts';
import type { Warning } from '../contract/warning.ts';
import type { Language } from './language.ts';
import { overlap } from './places.ts';
import { useScene } from './scene.ts';
import { kindOf, type Shown } from './shown.ts';
import { textsIn, wording } from './texts/texts.ts';

/** Notices and warnings for a person. Their own messages are for a model, so each is worded here by its code. */
export function cautionLines(result: Shown, display: Display, language: Language): string[] {
  const { notices = [], warnings = [] } = result;
  const lines = [...notices, ...warnings].map((caution) => {
    const status = 'source' in caution ? display.sources[(caution.source ?? 0) - 1]?.status : undefined;
    return wording(textsIn(language).cautions, caution.code)({ ...caution, status, kind: kindOf(result) });
  });
  return [...new Set(lines)];
}

export function Cautions({ result }: { result: Shown }): VNode | null {
  const { display, texts, language } = useScene();
  const warnings = result.warnings?.filter((warning) => isNews(warning, display));
  const lines = cautionLines({ ...result, warnings }, display, language);
  if (lines.length === 0) return null;
  return (
    <ul class="ev-cautions" aria-label={texts.warnings}>
      {lines.map((line) => (
        <li>{line}</li>
      ))}
    </ul>
  );
}

function isNews({ code, figure }: Warning, { answer_uri, sources, flags, statements }: Display): boolean {
  // A passage that was cut for the model is most often whole here.
  if (code === 'truncated') return Boolean(answer_uri) || sources.some(({ whole_uri }) => whole_uri);
  if (code !== 'unsupported_figure') return true;
  // A figure that already stands above the source's needs no second warning.
  return !flags.some(
    (flag) => flag.figure === figure && statements.some(({ conflict }) => overlap(conflict, flag.place)),
  );
}
