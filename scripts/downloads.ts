import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { zipSync } from 'fflate';
import { snapshot } from '../lib/cli/snapshot.ts';
import { PACKAGE_NAME, SERVER_NAME, VERSION } from '../lib/product.ts';
import { manifest } from './manifest.ts';
import { notices } from './notices.ts';

const ROOT = join(import.meta.dirname, '..');
const ONE_FILE = `${PACKAGE_NAME}.mjs`;

/** What stands in for lib/cli/snapshot.ts in everything that is built. */
export const snapshotModule = `export const snapshot = ${JSON.stringify(snapshot, null, 2)};\n`;

/** Writes the one-file client and the Claude Desktop extension into `folder`. Returns the bundled sources. */
export async function buildDownloads(folder: string): Promise<string[]> {
  const { code, sources } = await bundle();
  const program = Buffer.from(`${code}\n${notices(ROOT, sources)}`);
  const extension = zipSync(
    {
      'manifest.json': Buffer.from(JSON.stringify(manifest(ONE_FILE, snapshot), null, 2)),
      [ONE_FILE]: program,
    },
    // A fixed time, so that the same sources give the same bytes.
    { mtime: new Date(2000, 0) },
  );
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, ONE_FILE), program);
  writeFileSync(join(folder, `${SERVER_NAME}.mcpb`), extension);
  return sources;
}

async function bundle(): Promise<{ code: string; sources: string[] }> {
  const { outputFiles, metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: ['lib/cli/client-main.ts'],
    bundle: true,
    platform: 'node',
    format: 'esm',
    target: 'node20',
    // jsonc-parser's `main` is UMD, whose requires no bundler can follow.
    mainFields: ['module', 'main'],
    // Keeps the builder's own paths out of the file when node_modules is a link.
    preserveSymlinks: true,
    // `debug` looks for this optional package, which is present only by way of the test tools.
    external: ['supports-color'],
    // write-file-atomic names its temporary files after this CommonJS variable.
    define: { __filename: 'import.meta.filename' },
    banner: {
      js: [
        `// ${PACKAGE_NAME} ${VERSION}. Run: node ${ONE_FILE} --help. The licences are at the end.`,
        // Some of the libraries are CommonJS, and require Node's own modules.
        "import { createRequire as createNodeRequire } from 'node:module';",
        'const require = createNodeRequire(import.meta.url);',
      ].join('\n'),
    },
    plugins: [
      {
        name: 'snapshot',
        setup: (plugin) =>
          plugin.onLoad({ filter: /[\\/]cli[\\/]snapshot\.ts$/ }, () => ({ contents: snapshotModule })),
      },
    ],
    write: false,
    metafile: true,
  });
  return { code: outputFiles.map((file) => file.text).join(''), sources: Object.keys(metafile.inputs) };
}
