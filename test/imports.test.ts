import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { PACKAGE_NAME } from '../lib/product.ts';
import { filesIn } from './support/files.ts';

// The layout of docs/architecture.md. In each folder, a part imports only from itself and the rows below its own.
const LAYOUT = {
  '': [
    ['cli', 'index.ts'],
    ['demo', 'doctor'],
    ['server', 'client'],
    ['view', 'changes'],
    ['evidence'],
    ['contract'],
    ['text'],
    ['errors.ts', 'product.ts'],
  ],
  server: [
    ['sidecar.ts'],
    ['app.ts'],
    ['auth'],
    ['http'],
    ['mcp'],
    ['catalogue'],
    ['questions', 'records'],
    ['checks'],
    ['backend'],
    ['store'],
    ['call.ts'],
    ['telemetry'],
    ['config'],
    ['caller.ts', 'call-error.ts', 'in-flight.ts'],
  ],
  evidence: [
    ['index.ts'],
    ['examine.ts'],
    ['present'],
    ['judge'],
    ['link'],
    ['read'],
    ['vocabulary', 'reply.ts', 'uri.ts'],
  ],
};

const read = (file) => readFileSync(`lib/${file}`, 'utf8');
const files = [...filesIn('lib', '.ts'), ...filesIn('lib', '.tsx')];
const IMPORT = /^(?:import|export) (type )?(?:[^';]*? from )?'([^']+)'|\bimport\('([^']+)'/gm;
const imports = files.flatMap((file) =>
  [...read(file).matchAll(IMPORT)].map(([, type, declared, name = declared]) => ({
    file,
    name,
    typeOnly: type !== undefined,
    target: name.startsWith('.') ? posix.join(posix.dirname(file), name) : undefined,
  })),
);
const inner = imports.filter(({ target }) => target);

/** The folder that holds both paths, and the part of it that each lies in. */
function parting(file, target) {
  const [from, to] = [file.split('/'), target.split('/')];
  const depth = from.findIndex((part, i) => part !== to[i]);
  return { folder: from.slice(0, depth).join('/'), from: from[depth], to: to[depth] };
}

function goesDown({ file, target }) {
  const { folder, from, to } = parting(file, target);
  const rowOf = (part) => LAYOUT[folder].findIndex((row) => row.includes(part));
  return !(folder in LAYOUT) || (rowOf(from) !== -1 && rowOf(to) > rowOf(from));
}

/** The nodes that are left when those that lead nowhere are taken away, again and again. */
function inCircles(edges) {
  const starts = new Set(edges.map(([from]) => from));
  const left = edges.filter(([, to]) => starts.has(to));
  const ends = new Set(left.map(([, to]) => to));
  const kept = left.filter(([from]) => ends.has(from));
  return kept.length === edges.length ? [...starts] : inCircles(kept);
}

describe('imports in lib/', () => {
  it('go only down the layout, so that the server and the client never meet', () => {
    assert.ok(inner.length > 100);
    // The package's own name leads to index.ts, at the top.
    assert.deepEqual(
      imports.filter(({ name }) => name === PACKAGE_NAME),
      [],
    );
    assert.deepEqual(
      inner.filter((edge) => !goesDown(edge)),
      [],
    );
  });

  it('make no circle, not even of types', () => {
    assert.deepEqual(
      inCircles([
        ['a', 'b'],
        ['b', 'c'],
        ['c', 'b'],
        ['c', 'd'],
      ]),
      ['b', 'c'],
    );
    assert.deepEqual(inCircles(inner.map(({ file, target }) => [file, target])), []);
  });

  it('keep zod out of the view, and the view out of the client', () => {
    const values = imports.filter(({ typeOnly }) => !typeOnly);
    const reached = new Set(files.filter((file) => file.startsWith('view/')));
    for (const from of reached) {
      for (const { file, target } of values) if (file === from && target) reached.add(target);
    }
    assert.deepEqual(
      values.filter(({ file, name }) => reached.has(file) && name === 'zod'),
      [],
    );
    assert.deepEqual(
      inner.filter(({ file, target }) => file.startsWith('client/') && target.startsWith('view/')),
      [],
    );
  });

  it('enter evidence through its index alone', () => {
    const entering = inner.filter(
      ({ file, target }) => !file.startsWith('evidence/') && target.startsWith('evidence/'),
    );
    assert.deepEqual(new Set(entering.map(({ target }) => target)), new Set(['evidence/index.ts']));
  });

  it('keep Koa and the SDKs out of the catalogue and all below it', () => {
    const usersOutside = (packages, allowed) =>
      imports.filter(({ file, name }) => packages.test(name) && !allowed.test(file));
    assert.deepEqual(usersOutside(/^koa$|^@koa\//, /^(demo|server\/(auth|http))\/|^server\/app\.ts$/), []);
    assert.deepEqual(
      usersOutside(/^@modelcontextprotocol\//, /^(cli|client|demo|doctor|view|server\/mcp)\//),
      [],
    );
  });

  it('keep evidence pure', () => {
    const pure = ['node:crypto', 'entities/decode', 'htmlparser2', 'csv-parse/sync'];
    const impure = imports.filter(
      ({ file, name, target }) => file.startsWith('evidence/') && !target && !pure.includes(name),
    );
    assert.deepEqual(impure, []);
  });

  it('leave the environment to the command line', () => {
    const readers = files.filter((file) => /^[^*/\n]*(process\.env|'node:process')/m.test(read(file)));
    assert.deepEqual(new Set(readers), new Set(['cli/client-main.ts', 'cli/main.ts']));
  });

  it('are all of TypeScript files', () => {
    assert.deepEqual(
      filesIn('lib', '').filter((name) => /\.[cm]?jsx?$/.test(name)),
      [],
    );
  });
});
