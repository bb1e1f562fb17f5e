import type { Rule } from '../rule.ts';
import { citation } from './citation.ts';
import { direction } from './direction.ts';
import { document } from './document.ts';
import { mark } from './mark.ts';
import { missingFigure } from './missing-figure.ts';
import { otherValue } from './other-value.ts';
import { party } from './party.ts';
import { polarity } from './polarity.ts';
import { quotation } from './quotation.ts';

/** A statement gets the first objection that is raised. */
export const RULES: Rule[] = [
  missingFigure,
  otherValue,
  mark,
  citation,
  direction,
  polarity,
  party,
  quotation,
  document,
];

/** A source cannot contradict its own words, whatever else it says. They can only be given to the wrong case, or the wrong source. */
export const RULES_FOR_QUOTES: Rule[] = [missingFigure, otherValue, citation, document];
