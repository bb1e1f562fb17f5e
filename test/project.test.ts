import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { declarations } from '../lib/server/config/declarations.ts';
import { loadSettings } from '../lib/index.ts';
import { PACKAGE_NAME, VERSION } from '../lib/product.ts';
import { envExample, settingsPage } from '../scripts/settings-docs.ts';
import { filesIn } from './support/files.ts';

const read = (path) => readFileSync(path, 'utf8');

const pages = [
  'README.md',
  'README.zh-CN.md',
  'CHANGELOG.md',
  ...filesIn('docs', '.md').map((name) => `docs/${name}`),
];
const proseOf = (page) => read(page).replace(/^```[^]*?^```/gm, '');

function linksIn(page) {
  return [...proseOf(page).matchAll(/(?:\]\(|src=")(?!\w+:)([^)"#]*)#?([^)"]*)/g)].map(
    ([, file, anchor]) => ({
      page,
      path: file ? posix.join(posix.dirname(page), file) : page,
      anchor,
    }),
  );
}

/** As GitHub makes them from headings. */
function anchorsOf(page) {
  return [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-'),
  );
}

describe('the docs', () => {
  it('list the settings as they are declared (npm run docs:settings)', async () => {
    assert.equal(read('.env.example'), envExample());
    assert.equal(read('docs/settings.md'), await settingsPage(read('docs/settings.md')));
    for (const name of Object.keys(declarations)) assert.ok(read('.env.example').includes(`${name}=`), name);
  });

  it('give an example file that needs only the secret', () => {
    assert.deepEqual(loadSettings({ env: { JWT_SECRET: 's' }, config: '.env.example' }).notes, []);
  });

  it('link only to files and headings that exist', () => {
    const links = pages.flatMap(linksIn);
    assert.ok(links.length > 100);
    assert.deepEqual(
      links.filter(({ path, anchor }) => !existsSync(path) || (anchor && !anchorsOf(path).includes(anchor))),
      [],
    );
  });

  it('are all in the table of each README', () => {
    for (const readme of ['README.md', 'README.zh-CN.md']) {
      const listed = [readme, ...linksIn(readme).map(({ path }) => path)];
      assert.deepEqual(
        pages.filter((page) => !listed.includes(page)),
        [],
      );
    }
  });

  it('exist wherever a message or a deployment file names one', () => {
    const files = ['lib', 'deploy'].flatMap((folder) =>
      filesIn(folder, '').map((name) => `${folder}/${name}`),
    );
    const named = files
      .filter((path) => /\.(tsx?|yaml|service|conf|example)$/.test(path))
      .flatMap((path) => read(path).match(/\bdocs\/[\w.-]+\.md/g) ?? []);
    assert.ok(named.length > 0);
    assert.deepEqual(
      named.filter((page) => !pages.includes(page)),
      [],
    );
  });

  it('name only source files that exist', () => {
    const sources = filesIn('lib', '').map((name) => `/lib/${name}`);
    const named = pages.flatMap((page) => read(page).match(/(?<=`)[\w./-]+\.tsx?(?=`)/g) ?? []);
    assert.ok(named.length > 20);
    assert.deepEqual(
      named.filter((name) => !existsSync(name) && !sources.some((path) => path.endsWith(`/${name}`))),
      [],
    );
  });
});

describe('the package', () => {
  it('has the name and version that the server reports', () => {
    const { name, version } = JSON.parse(read('package.json'));
    assert.deepEqual([name, version], [PACKAGE_NAME, VERSION]);
  });

  it('has its version at the top of the changelog', () => {
    assert.equal(read('CHANGELOG.md').match(/^## (.*)/m)?.[1], VERSION);
  });
});
