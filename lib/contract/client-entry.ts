// How each client is told of the sidecar. The setup page shows what `init` writes, so this file needs no library.
import { PACKAGE_NAME, SERVER_NAME } from '../product.ts';

/** The downloads: the client as one file, and as an extension for Claude Desktop. */
export const ONE_FILE = `${PACKAGE_NAME}.mjs`;
export const EXTENSION = `${SERVER_NAME}.mcpb`;

export const CLIENT_IDS = ['claude-desktop', 'vscode', 'cursor', 'claude-code', 'cherry-studio'] as const;
export type ClientId = (typeof CLIENT_IDS)[number];
/** The clients whose config can hold a URL. */
export type HttpClientId = Exclude<ClientId, 'claude-desktop'>;

export const CLIENT_NAMES: Record<ClientId, string> = {
  'claude-desktop': 'Claude Desktop',
  vscode: 'VS Code',
  cursor: 'Cursor',
  'claude-code': 'Claude Code',
  'cherry-studio': 'Cherry Studio',
};

/** Cherry Studio has no variables, so its user types over this. */
export const TOKEN_BLANK = 'PASTE_YOUR_TOKEN_HERE';

/** Our entry, and what a client's config needs around it. */
export interface Entry {
  /** The top-level key that holds the client's servers. */
  section: 'servers' | 'mcpServers';
  server: {
    type?: string;
    command?: string;
    args?: string[];
    env?: Record<string, string>;
    url?: string;
    baseUrl?: string;
    headers?: Record<string, string>;
  };
  /** What VS Code prompts for, and then keeps in its own secret store. */
  inputs: Input[];
}

interface Input {
  type: 'promptString';
  id: string;
  description: string;
  password?: true;
}

export interface Bridge {
  node: string;
  file: string;
  env: Record<string, string>;
}

const USERNAME = input('username', 'AI Regulations username (用户名)');
const PASSWORD: Input = { ...input('password', 'AI Regulations password (密码)'), password: true };
const TOKEN: Input = { ...input('token', 'AI Regulations access token (访问令牌)'), password: true };

const TOKEN_IN: Record<HttpClientId, string> = {
  vscode: reference(TOKEN),
  cursor: '${env:MCP_TOKEN}',
  'claude-code': '${MCP_TOKEN}',
  'cherry-studio': TOKEN_BLANK,
};

/** The entry that has the client start `connect`. */
export function bridgeEntry(client: ClientId, url: URL, { node, file, env }: Bridge): Entry {
  const start = { command: node, args: [file, 'connect', url.href] };
  if (client === 'vscode') {
    const prompted = { MCP_USERNAME: reference(USERNAME), MCP_PASSWORD: reference(PASSWORD) };
    const server = { type: 'stdio', ...start, env: { ...prompted, ...env } };
    return { section: 'servers', server, inputs: [USERNAME, PASSWORD] };
  }
  return plain({
    ...(client !== 'claude-desktop' && { type: 'stdio' }),
    ...start,
    ...(Object.keys(env).length > 0 && { env }),
  });
}

/** The entry that holds only the URL, so that the client has its user sign in in a browser. */
export function browserEntry(client: HttpClientId, { href: url }: URL): Entry {
  switch (client) {
    case 'vscode':
      return { section: 'servers', server: { type: 'http', url }, inputs: [] };
    case 'cursor':
      return plain({ url });
    case 'claude-code':
      return plain({ type: 'http', url });
    case 'cherry-studio':
      return plain({ type: 'streamableHttp', baseUrl: url });
  }
}

/** The entry that has the client call the sidecar itself, with a token. */
export function directEntry(client: HttpClientId, url: URL): Entry {
  const { section, server } = browserEntry(client, url);
  const headers = { Authorization: `Bearer ${TOKEN_IN[client]}` };
  return { section, server: { ...server, headers }, inputs: client === 'vscode' ? [TOKEN] : [] };
}

/** A whole config that holds only this entry. */
export function asConfig({ section, server, inputs }: Entry): object {
  return { [section]: { [SERVER_NAME]: server }, ...(inputs.length > 0 && { inputs }) };
}

export function reference({ id }: Input): string {
  return `\${input:${id}}`;
}

function input(name: string, description: string): Input {
  return { type: 'promptString', id: `${SERVER_NAME}-${name}`, description };
}

function plain(server: Entry['server']): Entry {
  return { section: 'mcpServers', server, inputs: [] };
}
