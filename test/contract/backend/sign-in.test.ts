import assert from 'node:assert/strict';
import nock from 'nock';
import { ORIGIN, TOKEN, useNockedSidecars } from './nocked.ts';

describe("the backend's login route", () => {
  const start = useNockedSidecars();
  const route = (body?, options?) => nock(ORIGIN, options).post('/kb/api/v1/auth/token', body);
  const signIn = async (settings?) =>
    (await start(settings)).request('/login', { body: { username: 'u', password: 'p&q' } });

  it("gets a form with the user's address, and gives access_token", async () => {
    route('username=u&password=p%26q', { reqheaders: { 'x-forwarded-for': '127.0.0.1' } }).reply(200, {
      access_token: TOKEN,
    });
    assert.equal((await signIn()).json.access_token, TOKEN);
  });

  it('may take JSON, and give token', async () => {
    route({ username: 'u', password: 'p&q' }).reply(200, { token: TOKEN });
    assert.equal((await signIn({ BACKEND_LOGIN_FORMAT: 'json' })).json.access_token, TOKEN);
  });

  for (const [status, body, expected, advice] of [
    [200, '<html>', 502, /login route/],
    [400, {}, 401, /Wrong username or password/],
    [401, {}, 401, /Wrong username or password/],
    [403, {}, 403, /^(?!.*Wrong).*account/],
    [423, {}, 403, /locked/],
    [404, {}, 502, /login route/],
    [422, { detail: [{ input: 'p&q' }] }, 502, /login route/],
    [500, {}, 502, /HTTP 500/],
  ] as const) {
    it(`names the cause of a ${status}`, async () => {
      route().reply(status, body);
      const reply = await signIn();
      assert.equal(reply.status, expected);
      assert.match(reply.json.error_description, advice);
      assert.doesNotMatch(reply.raw, /p&q/);
    });
  }

  it('has its own wait passed on with a 429', async () => {
    route().reply(429, {}, { 'Retry-After': '900' });
    const { status, headers } = await signIn();
    assert.deepEqual([status, headers['retry-after']], [429, '900']);
  });
});
