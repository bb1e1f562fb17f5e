import assert from 'node:assert/strict';
import { claimScores } from '../../eval/score-claims.ts';
import { LABELLED } from './labelled.ts';

// Raise a floor, or lower a ceiling, when a change improves its score.
const AT_LEAST = { 'wrong differs': 60, 'pointed at': 100, 'right linked': 30, 'right sentence': 96 };
const AT_MOST = { 'wrong linked': 0, marked: 24, 'right differs': 0, 'right not found': 0, 'own differs': 0 };

describe('on the labelled set, the check', () => {
  let scores;
  before(() => ({ scores } = claimScores(LABELLED)));
  const percent = (name: string) => Math.round((100 * scores[name][0]) / scores[name][1]);

  for (const [name, least] of Object.entries(AT_LEAST))
    it(`scores at least ${least}% ${name}`, () => assert.ok(percent(name) >= least, `${percent(name)}%`));
  for (const [name, most] of Object.entries(AT_MOST))
    it(`scores at most ${most}% ${name}`, () => assert.ok(percent(name) <= most, `${percent(name)}%`));
});
