import assert from 'node:assert/strict';
import jwt from 'jsonwebtoken';
import { checkLifetime } from '../../../lib/doctor/oauth/check-lifetime.ts';
import { now, SECRET, tokenFor } from '../../support/tokens.ts';

describe("doctor's check of the tokens' lifetime", () => {
  it('warns of one below a working day, and says how often users would sign in', () => {
    const { status, message, fix } = checkLifetime(tokenFor('u', { exp: now() + 1800 }), { fresh: true });
    assert.equal(status, 'warn');
    assert.match(`${message} ${fix}`, /last 30 min.*8 hours or more/);
  });

  it('goes by the whole life of a token, not by what is left of it', () => {
    const old = tokenFor('u', { iat: now() - 8 * 3600 + 60, exp: now() + 60 });
    assert.equal(checkLifetime(old, { fresh: false }).status, 'pass');
  });

  it('judges a token with no iat only if it was just issued', () => {
    const undated = jwt.sign({ exp: now() + 60 }, SECRET, { noTimestamp: true });
    assert.equal(checkLifetime(undated, { fresh: true }).status, 'warn');
    for (const token of [undated, undefined, 'no.jwt.at-all']) {
      assert.equal(checkLifetime(token, { fresh: false }).status, 'skip');
    }
  });
});
