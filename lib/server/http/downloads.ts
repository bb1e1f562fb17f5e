import { readFile } from 'node:fs/promises';
import { Router } from '@koa/router';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { LRUCache } from 'lru-cache';
import { errorCode } from '../../errors.ts';
import { PACKAGE_NAME, SERVER_NAME } from '../../product.ts';
import type { Context, State } from './context.ts';
import { Refusal } from './refusal.ts';

// Up three and down again, so that it is the same folder from lib/ and from dist/.
const BUILT = new URL('../../../dist/downloads/', import.meta.url);
const ONE_FILE = `${PACKAGE_NAME}.mjs`;
const EXTENSION = `${SERVER_NAME}.mcpb`;

/** The one-file client, and the Claude Desktop extension with this sidecar's address filled in. */
export function downloads(): Router<State> {
  let oneFile: Buffer | undefined;
  let extension: Record<string, Uint8Array> | undefined;
  // Bounded, since the address may come from a request's Host.
  const addressed = new LRUCache<string, Buffer>({ max: 2 });

  return new Router<State>()
    .get(`/downloads/${ONE_FILE}`, async (ctx) => {
      oneFile ??= await readBuilt(ONE_FILE);
      attach(ctx, ONE_FILE, oneFile);
    })
    .get(`/downloads/${EXTENSION}`, async (ctx) => {
      extension ??= unzipSync(await readBuilt(EXTENSION));
      const address = `${ctx.state.publicUrl}/`;
      const content = addressed.get(address) ?? withAddress(extension, address);
      addressed.set(address, content);
      attach(ctx, EXTENSION, content);
    });
}

async function readBuilt(name: string): Promise<Buffer> {
  try {
    return await readFile(new URL(name, BUILT));
  } catch (error) {
    if (errorCode(error) !== 'ENOENT') throw error;
    throw new Refusal(
      404,
      'download_not_built',
      `${name} is missing from this installation. The operator makes it with "npm run build".`,
    );
  }
}

function withAddress(files: Record<string, Uint8Array>, address: string): Buffer {
  const built = files['manifest.json'];
  if (!built) throw new Error(`${EXTENSION} holds no manifest.json.`);
  const manifest = JSON.parse(strFromU8(built)) as { user_config: { url: object } };
  // Claude Desktop does not start an extension whose required field was left at its default.
  manifest.user_config.url = { ...manifest.user_config.url, default: address, required: false };
  const zip = zipSync(
    { ...files, 'manifest.json': strToU8(JSON.stringify(manifest, null, 2)) },
    // Anyone may ask for this, so it is not compressed: that would hold up every call meanwhile.
    // The time is fixed, so that every replica gives the same bytes.
    { level: 0, mtime: new Date(2000, 0) },
  );
  return Buffer.from(zip.buffer, zip.byteOffset, zip.length);
}

function attach(ctx: Context, name: string, content: Buffer): void {
  ctx.set({ 'X-Content-Type-Options': 'nosniff', 'Cache-Control': 'no-cache' });
  ctx.attachment(name);
  ctx.type = 'application/octet-stream';
  ctx.body = content;
}
