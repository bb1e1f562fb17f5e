import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { declarations } from '../lib/server/config/declarations.ts';
import { loadSettings } from '../lib/index.ts';
import { PACKAGE_NAME, VERSION } from '../lib/product.ts';
import { envExample, settingsPage } from '../scripts/settings-docs.ts';
import { filesIn } from './support/files.ts';

const read = (path) => readFileSync(path, 'utf8');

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
