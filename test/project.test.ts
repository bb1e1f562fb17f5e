import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { declarations } from '../lib/server/config/declarations.ts';
import { loadSettings } from '../lib/index.ts';
import { PACKAGE_NAME, VERSION } from '../lib/product.ts';
import { envExample, settingsPage } from '../scripts/settings-docs.ts';

const read = (path) => readFileSync(path, 'utf8');
const filesIn = (folder, ending) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((name) => name.replaceAll('\\', '/'))
    .filter((name) => name.endsWith(ending));

describe('imports in lib/', () => {
  // The layout of docs/architecture.md, top to bottom.
  const LEAVES = ['text', 'caller.ts', 'errors.ts', 'product.ts'];
  const ROWS = [
    ['cli'],
    ['demo', 'doctor'],
    ['index.ts', 'sidecar.ts'],
    ['http'],
    ['mcp'],
    ['catalogue'],
    ['questions', 'citations'],
    ['evidence'],
    ['backend'],
    ['store', 'telemetry'],
    ['config'],
    LEAVES,
  ];
  const partOf = (path) => path.split('/')[0];
  const rowOf = (path) => ROWS.findIndex((row) => row.includes(partOf(path)));
  const imports = filesIn('lib', '.ts').flatMap((file) =>
    [...read(`lib/${file}`).matchAll(/(?:from |import\(|^import )'([^']+)'/gm)].map(([, name]) => ({
      file,
      name,
      target: name.startsWith('.') ? posix.join(posix.dirname(file), name) : undefined,
    })),
  );
  const usersOf = (pattern) =>
    [...new Set(imports.filter(({ name }) => pattern.test(name)).map(({ file }) => partOf(file)))].toSorted(
      (a, b) => a.localeCompare(b),
    );

  function allowed(file, target) {
    if (partOf(file) === 'client') return partOf(target) === 'client' || LEAVES.includes(partOf(target));
    if (partOf(target) === 'client') return [0, 1].includes(rowOf(file));
    return rowOf(file) !== -1 && rowOf(target) >= rowOf(file);
  }

  it('go only down the layout, and keep client/ apart', () => {
    const inner = imports.filter(({ target }) => target);
    assert.ok(inner.length > 100);
    assert.deepEqual(
      inner.filter(({ file, target }) => !allowed(file, target)),
      [],
    );
  });

  it('keep Koa and the SDKs out of the catalogue and all below it', () => {
    assert.deepEqual(usersOf(/^koa$|^@koa\//), ['demo', 'http']);
    assert.deepEqual(
      usersOf(/^@modelcontextprotocol\//).filter((part) => rowOf(part) > rowOf('mcp')),
      [],
    );
  });

  it('leave the environment to the command line', () => {
    const readers = filesIn('lib', '.ts').filter((file) =>
      /^[^*/\n]*process\.env/m.test(read(`lib/${file}`)),
    );
    assert.deepEqual(readers.toSorted(), ['cli/client-main.ts', 'cli/main.ts']);
  });
});

describe('the docs', () => {
  it('list the settings as they are declared (npm run docs:settings)', async () => {
    assert.equal(read('.env.example'), envExample());
    assert.equal(read('docs/settings.md'), await settingsPage(read('docs/settings.md')));
    for (const name of Object.keys(declarations)) assert.ok(read('.env.example').includes(`${name}=`), name);
  });

  it('give an example file that needs only the secret', () => {
    assert.deepEqual(loadSettings({ env: { JWT_SECRET: 's' }, config: '.env.example' }).notes, []);
  });

  it('link only to files that exist', () => {
    const pages = ['README.md', 'README.zh-CN.md', ...filesIn('docs', '.md').map((name) => `docs/${name}`)];
    const broken = pages.flatMap((page) =>
      [...read(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)]
        .map(([, link]) => posix.join(posix.dirname(page), link))
        .filter((path) => !existsSync(path)),
    );
    assert.deepEqual(broken, []);
  });
});

describe('the package', () => {
  it('has the name and version that the server reports', () => {
    const { name, version } = JSON.parse(read('package.json'));
    assert.deepEqual([name, version], [PACKAGE_NAME, VERSION]);
  });
});
