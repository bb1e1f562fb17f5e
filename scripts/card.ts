import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';
import { notices } from './notices.ts';

const ROOT = join(import.meta.dirname, '..');

/** Writes the evidence card as one HTML file: a chat's host lets it load nothing. */
export async function buildCard(file: string): Promise<void> {
  const { outputFiles, metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: ['lib/view/card/main.tsx', 'lib/view/card/card.css'],
    outdir: 'card',
    bundle: true,
    minify: true,
    target: 'es2023',
    // Keeps the builder's own paths out of the file when node_modules is a link.
    preserveSymlinks: true,
    write: false,
    metafile: true,
  });
  const output = (extension: string) => outputFiles.find(({ path }) => path.endsWith(extension))?.text;
  const sources = Object.keys(metafile.inputs).filter((path) => !path.startsWith('<'));
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(
    file,
    `<!doctype html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>AI Regulations</title>
<style>${output('.css')}</style>
<script type="module">${output('.js')}
${notices(ROOT, sources)}</script>
</head>
<body></body>
</html>
`,
  );
}
