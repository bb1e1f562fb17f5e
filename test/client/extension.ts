import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { getMcpConfigForManifest } from '@anthropic-ai/mcpb';
import { Client as ClientV2 } from '@modelcontextprotocol/client';
import { StdioClientTransport as StdioV2 } from '@modelcontextprotocol/client/stdio';
import { Client as ClientV1 } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as StdioV1 } from '@modelcontextprotocol/sdk/client/stdio.js';
import { buildDownloads } from '../../scripts/downloads.ts';

const MCPB = fileURLToPath(new URL('../../node_modules/@anthropic-ai/mcpb/dist/cli/cli.js', import.meta.url));
const INFO = { name: 'test', version: '1' };

export const mcpb = (...args) => execFileSync(process.execPath, [MCPB, ...args], { encoding: 'utf8' });

/** Unpacks an extension with the official tool. */
export function unpack(file, folder) {
  mcpb('unpack', file, folder);
  const manifest = JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8'));
  return {
    folder,
    manifest,
    /** The command that Claude Desktop would start for these settings. */
    launch: async (userConfig, env) => {
      const config = await getMcpConfigForManifest({
        manifest,
        extensionPath: folder,
        userConfig,
        systemDirs: {},
        pathSeparator: '/',
      });
      return {
        command: process.execPath,
        args: config.args,
        env: { ...config.env, ...env },
        cwd: folder,
        stderr: 'ignore',
      };
    },
  };
}

/** For a `describe`: builds the downloads, and unpacks the extension where no node_modules is in reach. */
export function useExtension() {
  const extension: any = {};
  before(async () => {
    const downloads = mkdtempSync(join(tmpdir(), '下载 folder-'));
    Object.assign(extension, { downloads, sources: await buildDownloads(downloads) });
    Object.assign(
      extension,
      unpack(join(downloads, 'ai-regulations.mcpb'), join(downloads, '法规 extension')),
    );
  });
  after(() => rmSync(extension.downloads, { recursive: true, force: true }));
  return extension;
}

const starter = (newClient, Stdio) => async (launch, later) => {
  const client = newClient();
  later(() => client.close());
  await client.connect(new Stdio(launch));
  return client;
};

export const startV1 = starter(() => new ClientV1(INFO), StdioV1);

export const STDIO_CLIENTS = {
  'the v1 client': startV1,
  'the v2 client': starter(() => new ClientV2(INFO), StdioV2),
  'the v2 client pinned to 2026-07-28': starter(
    () => new ClientV2(INFO, { versionNegotiation: { mode: { pin: '2026-07-28' } } }),
    StdioV2,
  ),
};

export const searchWith = (client, query) =>
  client.callTool({ name: 'search_regulations', arguments: { query } });
