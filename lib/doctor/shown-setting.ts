export const MASK = '********';

/** One row of the table above the checklist. */
export interface EffectiveSetting {
  name: string;
  value: string;
  /** `default`, `environment`, or a file and line. */
  origin: string;
}
