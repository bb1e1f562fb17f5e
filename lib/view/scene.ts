import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Display, DisplaySource } from '../contract/display.ts';
import type { RecordKind } from '../contract/record.ts';
import type { Language } from './language.ts';
import type { ReadWhole } from './shown.ts';
import type { Texts } from './texts/en.ts';

/** What the reader asked to see. */
export interface Choice {
  /** Its index in the display. It is shown above its provision. */
  statement?: number;
  /** The reader goes to this source's passage. */
  source?: number;
}

export type SceneSource = DisplaySource & { n: number; text: string; sha256?: string };

/** What every part of the view draws from. */
export interface Scene {
  kind: RecordKind;
  display: Display;
  sources: SceneSource[];
  language: Language;
  texts: Texts;
  readWhole?: ReadWhole;
  /** Absent until the reader chooses. */
  choice?: Choice;
  /** Absent in the export, which has no script: it shows everything at once. */
  choose?: (choice: Choice, from?: HTMLElement) => void;
  /** Ends the choice, and returns the reader to where they made it. */
  goBack?: () => void;
}

export const SceneContext = createContext<Scene | undefined>(undefined);

export function useScene(): Scene {
  const scene = useContext(SceneContext);
  if (!scene) throw new Error('This part is drawn only inside <Stage>.');
  return scene;
}
