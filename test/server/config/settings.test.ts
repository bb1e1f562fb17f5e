import assert from 'node:assert/strict';
import { generateKeyPairSync } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { loadSettings, parseSettings } from '../../../lib/index.ts';
import { risksOf } from '../../../lib/server/config/risks.ts';
import { useFolder } from '../../support/cli.ts';

describe('settings', () => {
  const folder = useFolder();
  const write = (name, content) => (writeFileSync(folder.file(name), content), folder.file(name));
  const parse = (values) => parseSettings({ JWT_SECRET: 's', ...values });
  const load = (content, sources = {}) =>
    loadSettings({ env: {}, config: write('.env', content), ...sources });
  const faultOf = (action) => {
    try {
      action();
    } catch (error: any) {
      assert.equal(error.name, 'UsageError');
      return error.message;
    }
    return assert.fail('it was accepted');
  };

  it('has the published defaults', () => {
    const published = {
      BACKEND_URL: 'http://127.0.0.1:8000',
      AUTH_ENABLED: true,
      JWT_ALGORITHM: 'HS256',
      MCP_HOST: '127.0.0.1',
      MCP_PORT: 8001,
      BACKEND_TIMEOUT_MS: 180_000,
      BACKEND_CONCURRENCY: 8,
      BACKEND_QUEUE: 200,
      CALLER_QUEUE: 10,
      ANSWER_WAIT_MS: 45_000,
      RATE_LIMIT_PER_MINUTE: 60,
      RESULT_MAX_CHARS: 12_000,
      BACKEND_LOGIN_PATH: '/api/v1/auth/token',
      BACKEND_LOGIN_FORMAT: 'form',
      METRICS_PORT: undefined,
      REDIS_URL: undefined,
    };
    const settings = parse({});
    for (const [name, value] of Object.entries(published)) assert.equal(settings[name], value, name);
  });

  it('refuses a Redis password that would be misread, with the fix and without the password', () => {
    for (const login of [':50%off', 'u%:off', ':%ffoff', 'u:12#off', 'u:12?off', ':12/off']) {
      const fault = faultOf(() => parse({ REDIS_URL: `redis://${login}@redis.example` }));
      assert.match(fault, /REDIS_URL must be .* write % as %25/);
      assert.doesNotMatch(fault, /off/);
    }
    assert.ok(parse({ REDIS_URL: 'redis://:50%25off@redis.example/1' }).REDIS_URL);
  });

  it('refuses settings that browser sign-in cannot work with, each with its fix', () => {
    const on = { OAUTH_ENABLED: 'true', PUBLIC_URL: 'https://regs.example' };
    const { publicKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
    const keyed = {
      JWT_SECRET: '',
      JWT_ALGORITHM: 'ES256',
      JWT_PUBLIC_KEY_FILE: write('key', publicKey.export({ type: 'spki', format: 'pem' })),
    };
    for (const [values, fix] of [
      [{ PUBLIC_URL: '' }, /needs PUBLIC_URL\. Set it/],
      [{ PUBLIC_URL: 'regs.example' }, /PUBLIC_URL must be an http/],
      [{ PUBLIC_URL: 'http://regs.example' }, /is https.*TLS_CERT_FILE/],
      [{ PUBLIC_URL: 'http://127.0.0.2' }, /is https/],
      [{ PUBLIC_URL: 'https://regs.example/mcp/' }, /ends in \/mcp.*Leave that part out/],
      [{ AUTH_ENABLED: 'false' }, /Set AUTH_ENABLED=true/],
      [{ LOGIN_ENABLED: 'false' }, /Set LOGIN_ENABLED=true/],
      [{ OAUTH_SECRET: '${KEY}' }, /OAUTH_SECRET .* nothing filled in/],
      [keyed, /needs OAUTH_SECRET\. Set it/],
    ] as [object, RegExp][]) {
      const [, ...faults] = faultOf(() => parse({ ...on, ...values })).split('\n');
      assert.equal(faults.length, 1, faults.join());
      assert.match(faults[0], fix);
    }
    for (const PUBLIC_URL of ['http://localhost:8001', 'http://[::1]', 'https://mcp'])
      parse({ ...on, PUBLIC_URL });
    parse({ ...on, ...keyed, OAUTH_SECRET: 's' });
  });

  it('takes as redirects only whole addresses that keep a code private', () => {
    assert.deepEqual(
      parse({ OAUTH_REDIRECT_URIS: '"HTTPS://App.example:443/Back"，com.example.app:/back' })
        .OAUTH_REDIRECT_URIS,
      ['https://app.example/Back', 'com.example.app:/back'],
    );
    for (const uri of [
      'app.example:8080/back',
      'http://app.example/back',
      'https://*.example/back',
      'https://app.example/#back',
      'https://a.example/;https://b.example/',
      'https://u:p@app.example/',
      'JavaScript:/x',
    ]) {
      assert.match(
        faultOf(() => parse({ OAUTH_REDIRECT_URIS: uri })),
        /OAUTH_REDIRECT_URIS must be/,
        uri,
      );
    }
  });

  it('reads values as people write them', () => {
    for (const word of ['true', '1', 'ON', 'Yes', 'y', 'T'])
      assert.equal(parse({ AUTH_ENABLED: word }).AUTH_ENABLED, true);
    for (const word of ['False', '0', 'off', 'NO', 'n', '"f" '])
      assert.equal(parse({ AUTH_ENABLED: word }).AUTH_ENABLED, false);
    for (const list of ['Admin, legal,', 'admin，legal', '["admin", "legal"]']) {
      assert.deepEqual(parse({ ALLOWED_ROLES: list }).ALLOWED_ROLES, ['admin', 'legal']);
    }
    assert.deepEqual(parse({ MCP_ALLOWED_HOSTS: '[fd00::1]:8001,[fd00::2]' }).MCP_ALLOWED_HOSTS, [
      '[fd00::1]:8001',
      '[fd00::2]',
    ]);
    assert.equal(parse({ BACKEND_URL: 'HTTP://Rag.example/kb/' }).BACKEND_URL, 'http://rag.example/kb');
    assert.equal(parse({ LOG_LEVEL: 'WARNING' }).LOG_LEVEL, 'warn');
    assert.equal(parse({ MCP_PORT: '' }).MCP_PORT, 8001);
  });

  it('takes a route with a query string, in any script', () => {
    const pathOf = (BACKEND_DOCUMENTS_PATH) => parse({ BACKEND_DOCUMENTS_PATH }).BACKEND_DOCUMENTS_PATH;
    assert.equal(pathOf('"/docs?limit=500&type=法%20a"'), '/docs?limit=500&type=%E6%B3%95%20a');
    for (const path of ['docs', '//other.example/docs', '/docs#top', '/my docs'])
      assert.match(
        faultOf(() => pathOf(path)),
        /BACKEND_DOCUMENTS_PATH must be a path.*\?limit=/,
      );
  });

  it('warns of a secret that can be guessed, and does not quote it', () => {
    for (const JWT_SECRET of ['hunter2', 'ab'.repeat(32), 'your-secret-key-change-in-production']) {
      const [warning] = risksOf(parse({ JWT_SECRET }));
      assert.match(warning, /JWT_SECRET is weak.*32 or more random/);
      assert.ok(!warning.includes(JWT_SECRET));
    }
    assert.match(
      risksOf(parse({ JWT_SECRET: '', JWT_SECRET_FILE: write('weak', 'secret\n') }))[0],
      /JWT_SECRET_FILE is weak/,
    );
    assert.deepEqual(risksOf(parse({ JWT_SECRET: '7c1e9a40d5b3f862e07a4c9d1b58f3a6' })), []);
  });

  it('reports every fault at once, each with its fix', () => {
    const fault = faultOf(() =>
      parseSettings({
        MCP_PORT: '80a',
        BACKEND_URL: 'rag:8000',
        MCP_ALLOWED_HOSTS: 'http://a',
        INSTRUCTIONS_FILE: folder.file('no'),
      }),
    );
    assert.match(fault, /MCP_PORT must be a whole number from 0 to 65535; got "80a"/);
    assert.match(fault, /BACKEND_URL must be an http:\/\/ or https:\/\/ URL/);
    assert.match(fault, /MCP_ALLOWED_HOSTS must be .*no http:\/\//);
    assert.match(fault, /INSTRUCTIONS_FILE names a file that cannot be read: there is no such file/);
    assert.match(fault, /JWT_SECRET is not set.*Set it to the secret/);
  });

  it('refuses a key that is empty, doubled, unfilled or of the wrong kind', () => {
    const pem = generateKeyPairSync('ec', { namedCurve: 'P-256' }).publicKey.export({
      type: 'spki',
      format: 'pem',
    });
    const publicKey = { JWT_SECRET: '', JWT_PUBLIC_KEY_FILE: write('key.pem', pem) };
    for (const [values, cause] of [
      [{ JWT_SECRET: ' ' }, /not set, or is empty/],
      [{ JWT_SECRET: '', JWT_SECRET_FILE: write('empty', '\r\n') }, /is empty/],
      [{ JWT_SECRET_FILE: write('full', 's') }, /Keep only one/],
      [{ JWT_SECRET: '${AUTH_SECRET_KEY}' }, /nothing filled in/],
      [{ JWT_SECRET: pem }, /needs a shared secret/],
      [{ JWT_ALGORITHM: 'RS256' }, /needs JWT_PUBLIC_KEY_FILE/],
      [{ JWT_ALGORITHM: 'none' }, /must be one of HS256/],
      [publicKey, /needs a shared secret/],
      [{ ...publicKey, JWT_ALGORITHM: 'RS256' }, /no RSA key/],
      [{ AUTH_ENABLED: 'false', ALLOWED_ROLES: 'admin' }, /needs a verified token/],
    ] as const) {
      assert.match(
        faultOf(() => parse(values)),
        cause,
      );
    }
  });

  it('quotes no password in a fault', () => {
    const fault = faultOf(() =>
      parse({ REDIS_URL: 'redis:hunter2', BACKEND_URL: 'http://u:hunter2@rag', JWT_SECRET_FILE: 'hunter2' }),
    );
    assert.equal(fault.split('\n').length, 4);
    assert.doesNotMatch(fault, /hunter2/);
  });

  it('lets the environment beat the file, and says where each value came from', () => {
    const { settings, origins } = load('JWT_SECRET=s\nmcp_port=1\nCALLER_QUEUE=2', {
      env: { MCP_PORT: '3' },
    });
    assert.deepEqual([settings.MCP_PORT, settings.CALLER_QUEUE], [3, 2]);
    assert.deepEqual(
      [origins.MCP_PORT, origins.CALLER_QUEUE],
      ['environment', `${folder.file('.env')}, line 3`],
    );
  });

  it('reads a file that PowerShell saved as UTF-16', () => {
    assert.equal(load(Buffer.from('\ufeffJWT_SECRET=密#钥\r\n', 'utf16le')).settings.JWT_SECRET, '密#钥');
  });

  it("takes only ${NAME} values from the backend's file", () => {
    const backendEnv = write('backend.env', 'auth_secret_key=a#b\nAUTH_ENABLED=false\nLLM_KEY=k');
    const { settings } = load('JWT_SECRET=${AUTH_SECRET_KEY}', { backendEnv });
    assert.deepEqual([settings.JWT_SECRET, settings.AUTH_ENABLED], ['a#b', true]);
    assert.equal(process.env.LLM_KEY, undefined);
  });

  it('refuses a line that was meant to set something and did not', () => {
    assert.match(
      faultOf(() => load('JWT_SECRET=s\nALLOWED_ROLES="admin')),
      /line 2 \(ALLOWED_ROLES\) cannot be read/,
    );
    assert.match(
      faultOf(() => load('JWT_SECRET=${TYPO}')),
      /JWT_SECRET uses \$\{TYPO\}, which is not set.*--backend-env/,
    );
  });

  it('notes a name that is no setting, and a line that is no assignment', () => {
    const { notes } = load('S=s\nJWT_SECRET=${S}\nALLOWED_ROLE=admin\nstray text');
    assert.equal(notes.length, 2);
    assert.match(notes.join(), /line 4 cannot be read.*line 3: ALLOWED_ROLE is not a setting/);
  });

  it('says so if a value was read as GB18030, which Latin-1 can pass for', () => {
    const notesOf = (encoding) =>
      load(Buffer.from('JWT_SECRET=s\nRECORDS_DIR=Prüfung', encoding)).notes.join();
    assert.match(notesOf('latin1'), /read as GB18030.*UTF-8/);
    assert.equal(notesOf('utf8'), '');
  });

  it('refuses a named file that is missing', () => {
    assert.match(
      faultOf(() => loadSettings({ env: {}, config: folder.file('no') })),
      /no such file/,
    );
  });
});
