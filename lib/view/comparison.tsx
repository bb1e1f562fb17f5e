import type { VNode } from 'preact';
import { Citation } from './citation.tsx';
import { languageOf } from './language.ts';
import { Passage } from './passage.tsx';
import { Pointer } from './pointer.tsx';
import { Provision } from './provision.tsx';
import { useScene } from './scene.ts';
import { problemText, Sign, verdictText } from './verdict.tsx';

/** A statement above its provision, with the words that differ marked in both. `index` is its place in the display. */
export function Comparison({ index }: { index: number }): VNode | null {
  const { kind, display, sources, texts, language } = useScene();
  const statement = display.statements[index];
  if (!statement) return null;
  const { verdict, problem, words, links } = statement;
  const quoted = [...new Set(links.map(({ source }) => source))].flatMap((n) => sources[n - 1] ?? []);
  return (
    <div class="ev-comparison" data-verdict={verdict}>
      <h4>
        <Sign verdict={verdict} v={display.v} />{' '}
        {verdict === 'differs' ? problemText(problem, language) : verdictText(verdict, display.v, language)}
      </h4>
      <dl>
        {words && (
          <>
            <dt>{texts.text[kind === 'draft' ? kind : 'answer']}</dt>
            <dd class="ev-said">
              <blockquote lang={languageOf(words.text)}>
                <Passage
                  text={words.text}
                  parts={words.parts}
                  marks={{ conflict: [words.conflict], added: words.added }}
                />
              </blockquote>
            </dd>
          </>
        )}
        {quoted.map((source) => (
          <>
            <dt>{texts.sourceSays}</dt>
            <dd class="ev-provision">
              <Provision source={source} links={links.filter((link) => link.source === source.n)} />
              <Pointer to={{ source: source.n, statement: index }} class="ev-from">
                <Citation source={source} />
              </Pointer>
            </dd>
          </>
        ))}
        {verdict === 'differs' && quoted.length === 0 && (
          <>
            <dt>{texts.sourceSays}</dt>
            <dd class="ev-note">{texts.nothingToQuote}</dd>
          </>
        )}
      </dl>
      {verdict === 'reworded' && !words?.added && !links.some(({ left_out }) => left_out) && (
        <p class="ev-note">{texts.otherContext}</p>
      )}
    </div>
  );
}
