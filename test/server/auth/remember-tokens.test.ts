import assert from 'node:assert/strict';
import FakeTimers from '@sinonjs/fake-timers';
import { rememberTokens } from '../../../lib/server/auth/remember-tokens.ts';
import { createVerifyToken } from '../../../lib/server/auth/verify-token.ts';
import { parseSettings } from '../../../lib/index.ts';
import { now, SECRET, tokenFor } from '../../support/tokens.ts';

describe('remembered tokens', () => {
  const verifyAnew: any = createVerifyToken(parseSettings({ JWT_SECRET: SECRET }));
  let clock, verify, verified;
  beforeEach(() => {
    clock = FakeTimers.install({ now: 1_800_000_000_000, toFake: ['Date'] });
    verified = 0;
    verify = rememberTokens((token) => (verified++, verifyAnew(token)));
  });
  afterEach(() => clock.uninstall());

  it('verifies each token once, and then gives the same caller', () => {
    const tokens = [tokenFor('a', { role: 'admin', iss: 'rag' }), tokenFor('a'), tokenFor('b')];
    for (const token of [...tokens, ...tokens]) assert.deepEqual(verify(token), verifyAnew(token));
    assert.equal(verified, 3);
  });

  it('refuses a known token at the same moment as an unknown one', () => {
    const token = tokenFor('a', { exp: now() + 60 });
    verify(token);
    clock.tick(89_999);
    assert.equal(verify(token).user, 'a');
    clock.tick(1);
    assert.match(verify(token).fault, /expired/);
  });

  it('does not take a known token with another signature or payload', () => {
    const token = tokenFor('a');
    verify(token);
    const [header, payload, signature] = token.split('.');
    const [, otherPayload, otherSignature] = tokenFor('b').split('.');
    for (const forged of [`${header}.${payload}.${otherSignature}`, `${header}.${otherPayload}.${signature}`])
      assert.match(verify(forged).fault, /signature is wrong/);
  });

  it('remembers no refusal', () => {
    const token = tokenFor('a', { nbf: now() + 60 });
    assert.match(verify(token).fault, /not valid yet/);
    clock.tick(60_000);
    assert.equal(verify(token).user, 'a');
  });

  it('forgets a token once 1,000 others have come', () => {
    const tokens = Array.from({ length: 1001 }, (_, i) => tokenFor(`user ${i}`));
    for (const token of [...tokens, tokens[1], tokens[0]]) verify(token);
    assert.equal(verified, 1002);
  });
});
