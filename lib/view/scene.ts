import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Display, DisplaySource } from '../contract/display.ts';
import type { Language } from './language.ts';
import type { ReadWhole } from './shown.ts';
import type { Texts } from './texts/en.ts';

/** A source to show, and the statement whose sentences to highlight in it. */
export interface Choice {
  source: number;
  /** Its index in the display. */
  statement?: number;
}

export type SceneSource = DisplaySource & { n: number; text: string; sha256?: string };

/** What every part of the view draws from. */
export interface Scene {
  display: Display;
  sources: SceneSource[];
  language: Language;
  texts: Texts;
  draft: boolean;
  readWhole?: ReadWhole;
  choice?: Choice;
  /** Absent in the export, which has no script: it shows everything at once. */
  choose?: (choice: Choice, from: HTMLElement) => void;
}

export const SceneContext = createContext<Scene | undefined>(undefined);

export function useScene(): Scene {
  const scene = useContext(SceneContext);
  if (!scene) throw new Error('This part is drawn only inside <Evidence>.');
  return scene;
}
