import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { buildCard } from './card.ts';
import { buildDownloads, snapshotModule } from './downloads.ts';
import { buildPages } from './pages.ts';

rmSync('dist', { recursive: true, force: true });
// `npm run typecheck` checks the types.
execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '--noCheck'], { stdio: 'inherit' });
// The export's styles and the demo's samples are read from beside the code that uses them.
cpSync('lib', 'dist', {
  recursive: true,
  filter: (path) => statSync(path).isDirectory() || !/\.tsx?$/.test(path),
});
writeFileSync('dist/cli/snapshot.js', snapshotModule);
await buildDownloads('dist/downloads');
await buildPages('dist/page');
await buildCard('dist/view/card.html');
chmodSync('dist/cli/main.js', 0o755);
// Written last, so that ensure-built.js never takes a broken build for a fresh one.
writeFileSync('dist/.built', '');
