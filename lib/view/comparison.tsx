import type { VNode } from 'preact';
import type { DisplayLink, DisplayStatement } from '../contract/display.ts';
import { Citation } from './citation.tsx';
import { languageOf } from './language.ts';
import { Passage } from './passage.tsx';
import { Pointer } from './pointer.tsx';
import { useScene } from './scene.ts';
import { problemText, Sign, verdictText } from './verdict.tsx';

/** A statement, and beside it the source's words. */
export function Comparison({ statement, index }: { statement: DisplayStatement; index: number }): VNode {
  const { texts, draft, display, language } = useScene();
  const { verdict, problem, words, links } = statement;
  const heading =
    verdict === 'differs' ? problemText(problem, language) : verdictText(verdict, display.v, language);
  const twoSided = links.length > 0 || verdict === 'differs';
  return (
    <li class="ev-comparison" data-verdict={verdict}>
      <h4>
        <Sign verdict={verdict} v={display.v} /> {heading}
      </h4>
      <div class="ev-sides">
        <div>
          {twoSided && <p class="ev-label">{draft ? texts.draftSays : texts.answerSays}</p>}
          {words && (
            <blockquote lang={languageOf(words.text)}>
              <Passage text={words.text} parts={words.parts} conflicts={[words.conflict]} />
            </blockquote>
          )}
        </div>
        {twoSided && (
          <div>
            <p class="ev-label">{texts.sourceSays}</p>
            {[...new Set(links.map(({ source }) => source))].map((n) => (
              <Quotes n={n} links={links.filter(({ source }) => source === n)} statement={index} />
            ))}
            {links.length === 0 && <p class="ev-note">{texts.nothingToQuote}</p>}
          </div>
        )}
      </div>
    </li>
  );
}

/** The sentences of one source, and then its citation. */
function Quotes({
  n,
  links,
  statement,
}: {
  n: number;
  links: DisplayLink[];
  statement: number;
}): VNode | null {
  const source = useScene().sources[n - 1];
  if (!source) return null;
  return (
    <>
      {links.map(({ place, conflict }) => (
        <blockquote lang={languageOf(source.text.slice(...place))}>
          <Passage text={source.text} parts={source.parts} within={place} conflicts={[conflict]} />
        </blockquote>
      ))}
      <Pointer to={{ source: n, statement }} class="ev-from">
        <Citation source={source} />
      </Pointer>
    </>
  );
}
