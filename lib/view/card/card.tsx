import type { VNode } from 'preact';
import { Evidence } from '../evidence.tsx';
import { Failure } from '../failure.tsx';
import type { Language } from '../language.ts';
import type { ReadWhole, Shown } from '../shown.ts';
import { textsIn } from '../texts/texts.ts';
import { displayIn, outcomeIn, textIn, type ToolResult } from '../tool-result.ts';

export interface CardProps {
  language: Language;
  /** Absent while the call runs. */
  result?: ToolResult<Shown>;
  cancelled?: boolean;
  readWhole?: ReadWhole;
  /** A sandboxed frame cannot follow a link itself. Absent if the host will not either. */
  openLink?: (url: string) => void;
}

export function Card({ language, result, cancelled, readWhole, openLink }: CardProps): VNode {
  const texts = textsIn(language);
  if (!result) {
    return (
      <p class="ev-waiting" role="status">
        {cancelled ? texts.cancelled : texts.searching}
      </p>
    );
  }
  if (result.isError)
    return <Failure outcome={outcomeIn(result)} message={textIn(result)} language={language} />;
  // Some hosts pass on only the text half.
  if (!result.structuredContent) {
    return (
      <>
        <p class="card-note" role="status">
          {texts.textOnly}
        </p>
        <p class="card-text">{textIn(result)}</p>
      </>
    );
  }

  const url = result.structuredContent.record_url;
  return (
    <>
      <Evidence
        result={result.structuredContent}
        display={displayIn(result)}
        language={language}
        readWhole={readWhole}
      />
      {url && (
        <p class="card-record">
          {openLink ? (
            <button type="button" onClick={() => openLink(url)}>
              {texts.openRecord}
            </button>
          ) : (
            <>
              {texts.recordAt} <span>{url}</span>
            </>
          )}
        </p>
      )}
    </>
  );
}
