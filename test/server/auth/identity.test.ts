import assert from 'node:assert/strict';
import { identityIn } from '../../../lib/server/auth/identity.ts';

/** Takes claims as JSON text too, since a JavaScript number cannot hold every id. */
const identityOf = (claims) =>
  identityIn(
    `h.${Buffer.from(typeof claims === 'string' ? claims : JSON.stringify(claims)).toString('base64url')}.s`,
  );

describe('who a token stands for', () => {
  it('is named by sub, user_id or username, read exactly', () => {
    for (const [claims, user] of [
      [{ sub: 's', user_id: 7 }, 's'],
      [{ user_id: 0, username: 'n' }, '0'],
      [{ sub: null, user_id: '', username: 'n' }, 'n'],
      ['{"note":"\\"1e99\\\\","sub": 18446744073709551615}', '18446744073709551615'],
      ['{"user_id":-9223372036854775807,"username":"n"}', '-9223372036854775807'],
    ]) {
      assert.equal(identityOf(claims).user, user);
    }
  });

  it('is the token alone if its id is unusable, and never the name', () => {
    for (const claims of [
      {},
      ...[1.5, 1e30, true, [7], { $oid: 'a' }].map((sub) => ({ sub, username: 'n' })),
    ]) {
      const { user, named } = identityOf(claims);
      assert.match(user, /^token:[\da-f]{32}$/);
      assert.equal(named, false);
    }
  });

  it("keeps release 1.1.0's key for a token with only a user, a name and a role", () => {
    const { id, grant } = identityOf({ sub: 'u', username: '王', role: 'legal', exp: 2, iat: 1, jti: 'a' });
    assert.deepEqual([id, grant], ['8MIKX8OE_BOna6v8Hak1V-wV', '8MIKX8OE_BOna6v8Hak1V-wV']);
  });

  it('has one grant only where all other claims are equal, times and token ids aside', () => {
    const grantOf = (more) => identityOf(`{"sub":"u",${more}}`).grant;
    assert.equal(
      grantOf('"scope":"all","org":{"a":1,"b":2},"exp":1,"jti":"a"'),
      grantOf('"org":{"b":2,"a":1},"scope":"all","exp":2,"nbf":1,"jti":"b"'),
    );
    const others = [
      '"exp":1',
      '"scope":"all"',
      '"scope":"public"',
      '"scope":""',
      '"user_id":7',
      '"role":["admin"]',
      '"role":["ehs"]',
      '"org":{"id":9007199254740992}',
      '"org":{"id":9007199254740993}',
    ];
    assert.equal(new Set(others.map(grantOf)).size, others.length);
    assert.equal(new Set(others.map((more) => identityOf(`{"sub":"u",${more}}`).id)).size, 1);
  });
});
