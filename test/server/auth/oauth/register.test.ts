import assert from 'node:assert/strict';
import { answerIn, CALLBACK, OAUTH, oauthClient, pingWith } from '../../../support/oauth.ts';
import { useStacks } from '../../../support/stack.ts';

const CURSOR_APP = 'cursor://anysphere.cursor-mcp/oauth/callback';
const CURSOR_HOSTED = 'https://www.cursor.com/agents/mcp/oauth/callback';
const CURSOR = [CURSOR_APP, CURSOR_HOSTED, 'http://localhost:8787/callback'];
const VS_CODE = [
  'https://insiders.vscode.dev/redirect',
  'https://vscode.dev/redirect',
  'http://127.0.0.1/',
  'http://127.0.0.1:33418/',
];
const CHERRY = ['http://127.0.0.1:12346/oauth/callback'];

describe('registration of a client', () => {
  const start = useStacks();

  const imitated: [string, string[], string, object?][] = [
    ['VS Code', VS_CODE, 'http://127.0.0.1:33418/'],
    ['VS Code, whose port was busy', VS_CODE, 'http://127.0.0.1:50123/'],
    ['VS Code, through vscode.dev', VS_CODE, 'https://vscode.dev/redirect'],
    ['Cursor, by its own scheme', CURSOR, CURSOR_APP],
    ['Cursor, on loopback', CURSOR, 'http://localhost:8787/callback'],
    ['Cherry Studio, which sends no state', CHERRY, CHERRY[0], { state: undefined }],
    ['a client that asks for scopes', [CALLBACK], CALLBACK, { scope: 'openid offline_access' }],
    ['a client that sends no resource', ['http://[::1]:7/'], 'http://[::1]:8/', { resource: undefined }],
  ];
  for (const [client_name, redirect_uris, redirectUri, query = {}] of imitated) {
    it(`lets an imitation of ${client_name} complete the flow`, async () => {
      const { url } = await start(OAUTH);
      const grant_types = [
        'authorization_code',
        'refresh_token',
        'urn:ietf:params:oauth:grant-type:device_code',
      ];
      const metadata = { client_name, redirect_uris, grant_types, application_type: 'native' };
      const client = await oauthClient(url, metadata, redirectUri);
      assert.equal((await client.open(query)).status, 200);
      const back = await client.submit(query);
      assert.ok(back.headers.location.startsWith(`${redirectUri}?code=`));
      assert.equal(answerIn(back).state, 'state' in query ? undefined : 'some state');
      const { json } = await client.exchange(answerIn(back).code, query);
      assert.equal((await pingWith(url, json.access_token)).status, 200);
    });
  }

  it("makes every client public, and drops Cursor's hosted address until the operator lists it", async () => {
    const asked = { redirect_uris: CURSOR, token_endpoint_auth_method: 'client_secret_post' };
    const client = await oauthClient((await start(OAUTH)).url, asked, CURSOR_HOSTED);
    const { client_id: _, ...given } = client.registration.json;
    assert.equal(client.registration.status, 201);
    assert.deepEqual(given, {
      client_name: 'Test app',
      redirect_uris: [CURSOR[0], CURSOR[2]],
      grant_types: ['authorization_code'],
      response_types: ['code'],
      token_endpoint_auth_method: 'none',
    });
    assert.equal((await client.open()).status, 400);

    const { url } = await start({ ...OAUTH, OAUTH_REDIRECT_URIS: CURSOR_HOSTED });
    const listed = await oauthClient(url, asked, CURSOR_HOSTED);
    assert.equal((await pingWith(url, await listed.token())).status, 200);
  });

  it('checks the addresses in an id again, so that taking one off the list ends its use', async () => {
    const [before, after] = [
      await start({ ...OAUTH, OAUTH_REDIRECT_URIS: CURSOR_HOSTED }),
      await start(OAUTH),
    ];
    const client = await oauthClient(before.url, {}, CURSOR_HOSTED);
    const { status, headers, raw } = await client.submit({}, {}, { at: after.url });
    assert.deepEqual([status, headers.location, after.backend.logins], [400, undefined, []]);
    assert.match(raw, /OAUTH_REDIRECT_URIS/);
  });

  it('still knows an id of version 1', async () => {
    const client = await oauthClient((await start(OAUTH)).url);
    const client_id = 'v1.eyJuYW1lIjoiT2xkIiwicmVkaXJlY3RVcmlzIjpbImh0dHA6Ly8xMjcuMC4wLjEvY2FsbGJhY2siXX0';
    assert.match((await client.open({ client_id })).raw, /<bdi>Old<\/bdi>/);
  });

  it('refuses a client with no allowed address, and names the setting', async () => {
    const { url } = await start(OAUTH);
    for (const uri of [
      'https://other.example/callback',
      'http://localhost.other.example/',
      'http://127.0.0.1@other.example/',
      'http://other.example\\@127.0.0.1/',
      'http://user@127.0.0.1/',
      'http://127.0.0.1/#part',
      'http://127.0.0.1/\n',
      'https://vscode.dev/redirect/more',
      'https://vscode.dev/redirect?to=other',
      'cursor://other/oauth/callback',
      'javascript://127.0.0.1/%0aalert(1)',
      '/callback',
    ]) {
      const { status, json } = (await oauthClient(url, {}, uri)).registration;
      assert.deepEqual([status, json.error], [400, 'invalid_redirect_uri'], uri);
      assert.match(json.error_description, /OAUTH_REDIRECT_URIS/);
    }
  });

  it('asks for a change to OAUTH_REDIRECT_URIS only if the setting takes the address', async () => {
    const { url } = await start(OAUTH);
    const adviceFor = async (uri) => (await oauthClient(url, {}, uri)).registration.json.error_description;
    const path = '/console/api/mcp/oauth/callback';
    assert.match(await adviceFor(`https://dify.example${path}`), /Ask the operator to add it/);
    assert.match(
      await adviceFor(`http://dify.example${path}`),
      /allowed\. It is plain http.*a token.*over https/,
    );
    assert.match(await adviceFor(path), /allowed\. Use a whole https address/);
  });

  it('refuses metadata of the wrong shape or size', async () => {
    const { url } = await start(OAUTH);
    const long = [CALLBACK + 'x'.repeat(4000)];
    for (const metadata of [undefined, [], CALLBACK, long].map((redirect_uris) => ({ redirect_uris }))) {
      const { status, json } = (await oauthClient(url, metadata)).registration;
      assert.deepEqual([status, json.error], [400, 'invalid_client_metadata']);
    }
  });
});
