import { appendFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';
import { notices } from './notices.ts';

const ROOT = join(import.meta.dirname, '..');

/** Writes the script, the styles and the icon of the pages into `folder`. */
export async function buildPages(folder: string): Promise<void> {
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: ['main.tsx', 'style.css', 'icon.svg'].map((name) => `lib/view/page/${name}`),
    outdir: folder,
    loader: { '.svg': 'copy' },
    bundle: true,
    format: 'esm',
    // Company PCs lag behind. These are the last Chrome and Firefox for Windows 7.
    target: ['chrome109', 'firefox115', 'safari16'],
    charset: 'utf8',
    minify: true,
    // Keeps the builder's own paths out of the list of inputs when node_modules is a link.
    preserveSymlinks: true,
    metafile: true,
  });
  for (const [file, { inputs }] of Object.entries(metafile.outputs)) {
    if (file.endsWith('.js')) appendFileSync(resolve(ROOT, file), notices(ROOT, Object.keys(inputs)));
  }
}
