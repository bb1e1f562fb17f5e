import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import FakeTimers from '@sinonjs/fake-timers';
import { Credentials, readCredentials } from '../../../lib/client/sign-in/credentials.ts';
import { Link } from '../../../lib/client/link/link.ts';
import { SignInFile } from '../../../lib/client/sign-in/saved-sign-in.ts';
import { call, emptyHome, PASSWORD, refuse, scriptedSidecar, useCleanup } from '../scripted-sidecar.ts';

const account = { MCP_USERNAME: 'li', MCP_PASSWORD: PASSWORD };

describe('readCredentials', () => {
  for (const value of ['', '  ', '${user_config.x}', '${input:x}', '${env:X}']) {
    it(`takes ${JSON.stringify(value)} for unset`, () => {
      const given = readCredentials({ MCP_TOKEN: value, MCP_USERNAME: value, MCP_PASSWORD: value });
      assert.deepEqual(given, { token: undefined, username: undefined, password: undefined });
    });
  }

  it('finds the token in what people paste', () => {
    for (const MCP_TOKEN of ['"a.b.c"', 'Bearer a.b.c\r\n', 'bearer Bearer a.b\n.c']) {
      assert.equal(readCredentials({ MCP_TOKEN }).token, 'a.b.c');
    }
    for (const MCP_TOKEN of ['Bearer', 'Bearer ${TOKEN}', '%MCP_TOKEN%']) {
      assert.equal(readCredentials({ MCP_TOKEN }).token, undefined);
    }
  });

  it('leaves a password exactly as it is', () => {
    for (const MCP_PASSWORD of ['"quoted"', ' x ', 'a${b}', '%abc%']) {
      assert.equal(readCredentials({ MCP_PASSWORD }).password, MCP_PASSWORD);
    }
  });
});

describe('Credentials', () => {
  const later = useCleanup();
  let sidecar, home, file, clock;
  beforeEach(async () => {
    sidecar = await scriptedSidecar(later);
    home = emptyHome(later);
    file = new SignInFile(sidecar.url, home);
    clock = FakeTimers.install({ toFake: ['Date'], now: Date.now() });
    later(() => clock.uninstall());
  });
  const save = (username, token) => {
    sidecar.valid.add(token);
    file.save(username, { token, expiresAt: undefined });
  };
  /** Returns a function that makes one call, and resolves to the token that got through. */
  const client = (env) => {
    const route = { url: sidecar.url };
    const link = new Link(route, new Credentials(route, { ...home, ...env }));
    return () => link.send(call(1)).then(sidecar.lastToken);
  };
  const many = (send) => Promise.allSettled(Array.from({ length: 20 }, send));

  it('prefers the token, then the password, then the saved sign-in', async () => {
    save('li', 'saved');
    assert.equal(await client({ ...account, MCP_TOKEN: 'good' })(), 'good');
    assert.equal(await client(account)(), 'issued-1');
    assert.equal(await client({ MCP_USERNAME: 'li' })(), 'saved');
    assert.equal(await client({})(), 'saved');
  });

  it('refuses a token that no header can hold', () => {
    assert.throws(() => client({ MCP_TOKEN: 'eyJ…' }), { name: 'UsageError', message: /MCP_TOKEN/ });
  });

  describe('with a password', () => {
    it('signs in once for all concurrent calls, and once more after a 401', async () => {
      const send = client(account);
      const first = await many(send);
      sidecar.valid.clear();
      const second = await many(send);
      assert.deepEqual(
        [...first, ...second].filter(({ status }) => status === 'rejected'),
        [],
      );
      assert.equal(sidecar.logins(), 2);
    });

    it('signs in again before the token expires', async () => {
      const send = client(account);
      await send();
      clock.tick('50:00');
      assert.equal(await send(), 'issued-1');
      clock.tick('06:00');
      assert.equal(await send(), 'issued-2');
    });

    it('goes on with a token that is still good when renewing fails', async () => {
      const send = client(account);
      await send();
      sidecar.login = (res) => refuse(res, 502, 'backend_unreachable');
      clock.tick('56:00');
      assert.equal(await send(), 'issued-1');
      clock.tick('05:00');
      await assert.rejects(send(), /backend_unreachable/);
    });

    it('tries a wrong one only once, and recovers when the user runs login', async () => {
      const send = client({ MCP_USERNAME: 'lee', MCP_PASSWORD: 'hunter2' });
      await many(send);
      clock.tick('23:00:00');
      const { message } = await send().catch((error) => error);
      assert.match(message, /password is wrong.*\$\$ or \$&.*login/s);
      assert.doesNotMatch(message, /hunter2/);
      save('li', 'saved');
      assert.equal(await send(), 'saved');
      assert.equal(sidecar.logins(), 1);
    });

    it("lets the same user's older sign-in stand in for a wrong one, but not another's", async () => {
      save('Li', 'saved');
      assert.equal(await client({ MCP_USERNAME: 'li', MCP_PASSWORD: 'garbled' })(), 'saved');
      await assert.rejects(client({ MCP_USERNAME: 'wang', MCP_PASSWORD: 'garbled' })(), /password is wrong/);
    });

    it('waits as long as a 429 says', async () => {
      const [send, { login }] = [client(account), sidecar];
      sidecar.login = (res) => refuse(res, 429, 'too_many_attempts', { 'retry-after': '60' });
      await assert.rejects(send(), /too_many_attempts/);
      sidecar.login = login;
      await assert.rejects(send(), /too_many_attempts/);
      clock.tick(60_000);
      assert.equal(await send(), 'issued-2');
    });

    it('does not loop when every new token is refused', async () => {
      sidecar.admits = () => false;
      await assert.rejects(client(account)(), /just issued.*operator/);
      assert.equal(sidecar.logins(), 2);
    });

    it('needs no token while auth is off, and signs in once it is on', async () => {
      const [send, { login, admits }] = [client(account), sidecar];
      Object.assign(sidecar, { admits: () => true, login: (res) => refuse(res, 404, 'login_disabled') });
      assert.deepEqual([await send(), await send(), sidecar.logins()], [undefined, undefined, 1]);
      sidecar.admits = admits;
      await assert.rejects(send(), /by password turned off.*MCP_TOKEN/);
      sidecar.login = login;
      assert.match(await send(), /^issued/);
    });
  });

  describe('with no password', () => {
    it('follows login, expiry and logout without a restart', async () => {
      const send = client({});
      await assert.rejects(send(), /not signed in.*\blogin\b/s);
      save('li', 'saved');
      assert.equal(await send(), 'saved');
      sidecar.valid.clear();
      await assert.rejects(send(), /has expired.*\blogin\b/s);
      file.forget();
      await assert.rejects(send(), /not signed in/);
    });

    it('says that MCP_TOKEN was refused, until the user runs login', async () => {
      save('wang', 'older');
      const send = client({ MCP_TOKEN: 'stale' });
      await assert.rejects(send(), /MCP_TOKEN was refused: Because of invalid_token/);
      save('li', 'newer');
      assert.equal(await send(), 'newer');
    });

    it('names the half of an account that is missing', async () => {
      await assert.rejects(client({ MCP_USERNAME: 'li' })(), /no password \(MCP_PASSWORD\)/);
      await assert.rejects(client({ MCP_PASSWORD: 'x' })(), /no username \(MCP_USERNAME\)/);
    });

    it('names a saved sign-in that it cannot use', async () => {
      save('li', 'saved');
      writeFileSync(file.path, '{"version": 2}');
      await assert.rejects(client({})(), /damaged, or from a newer version/);
    });

    it('never sends a saved token to another origin', async () => {
      save('li', 'saved');
      sidecar = await scriptedSidecar(later);
      await assert.rejects(client({})(), /not signed in/);
      assert.equal(sidecar.lastToken(), undefined);
    });
  });
});
