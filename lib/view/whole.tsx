import type { RefObject, VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { Failure } from './failure.tsx';
import { useScene } from './scene.ts';

interface Whole<Box> {
  whole?: string;
  button?: VNode;
  /** For the element that holds the text. It takes the focus when the button goes. */
  ref: RefObject<Box | null>;
}

/** The rest of a cut text, fetched when the reader asks for it. */
export function useWhole<Box extends HTMLElement>(uri: string | undefined): Whole<Box> {
  const { readWhole, texts, language } = useScene();
  const [whole, setWhole] = useState<string>();
  const [failure, setFailure] = useState<{ outcome?: string }>();
  const ref = useRef<Box>(null);
  if (!uri || !readWhole || whole !== undefined) return { whole, ref };

  const read = async (): Promise<void> => {
    try {
      setWhole(await readWhole(uri));
      ref.current?.focus({ preventScroll: true });
    } catch (error) {
      setFailure({
        outcome: error instanceof Error && 'outcome' in error ? String(error.outcome) : undefined,
      });
    }
  };
  const button = (
    <>
      <button type="button" class="ev-link" onClick={() => void read()}>
        {texts.showWhole}
      </button>
      {failure && <Failure outcome={failure.outcome} language={language} />}
    </>
  );
  return { button, ref };
}
