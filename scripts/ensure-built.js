// Lets `npm test` and `npm run demo` work in a fresh clone with nothing else typed, in any shell.
// Plain JavaScript, since it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const changed = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const lastChangeIn = (dir) =>
  Math.max(...readdirSync(dir, { recursive: true }).map((name) => changed(join(dir, name))));

function npm(...args) {
  const { status } = spawnSync(process.execPath, [process.env.npm_execpath, ...args], { stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

if (!changed('lib')) {
  // The packed tarball is built already, and has no lockfile.
  if (!changed('node_modules')) npm('install', '--omit=dev', '--ignore-scripts');
} else {
  if (changed('node_modules/.package-lock.json') < changed('package-lock.json'))
    npm('ci', '--include=dev', '--ignore-scripts');
  if (changed('dist/.built') < Math.max(lastChangeIn('lib'), lastChangeIn('scripts'))) npm('run', 'build');
}
