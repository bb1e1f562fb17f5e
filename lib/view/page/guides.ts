// What to do for each client, as data. A test keeps the commands and entries here in step with `init`.
import type { PageConfig } from './config.ts';
import { directConfig, installLink, SERVER, TOKEN_BLANK, type UrlClient } from './entries.ts';
import type { TextName } from './texts-en.ts';

export type Client = 'claude-desktop' | UrlClient;

export const CLIENTS: Record<Client, string> = {
  'claude-desktop': 'Claude Desktop',
  vscode: 'VS Code',
  cursor: 'Cursor',
  'claude-code': 'Claude Code',
  'cherry-studio': 'Cherry Studio',
};

export interface Step {
  text: TextName;
  snippet?: string;
  /** A file under /downloads/. */
  download?: string;
  /** A link that opens the client, which then offers to add us. The snippet is for when it does not open. */
  install?: string;
}

export interface Way {
  way: 'extension' | 'browser' | 'bridge' | 'direct';
  steps: Step[];
}

type Offer = Pick<PageConfig, 'signIn' | 'oauth'>;

const ONE_FILE = 'ai-regulations-mcp.mjs';
const EXTENSION = 'ai-regulations.mcpb';

/** The ways to connect a client, best first. */
export function guide(client: Client, url: string, offer: Offer): Way[] {
  const { signIn, oauth } = offer;
  if (client === 'claude-desktop') {
    // Its connectors call from the vendor's cloud, so the URL alone never works on an intranet.
    if (signIn === 'token') return [bridge(client, url, offer)];
    return [extension(offer), bridge(client, url, offer)];
  }
  if (oauth) return [browser(client, url), direct(client, url, offer), bridge(client, url, offer)];
  // The bridge's gain is that it renews a sign-in. With no password to renew it by, direct is shorter.
  if (signIn !== 'password') return [direct(client, url, offer)];
  return [bridge(client, url, offer), direct(client, url, offer)];
}

function extension({ signIn }: Offer): Way {
  const steps: Step[] = [
    { text: 'getExtension', download: EXTENSION },
    { text: 'installExtension' },
    { text: signIn === 'none' ? 'turnOnExtension' : 'fillPassword' },
  ];
  return { way: 'extension', steps };
}

function browser(client: UrlClient, url: string): Way {
  return { way: 'browser', steps: [addUrl(client, url), { text: `browser.${client}` }] };
}

function addUrl(client: UrlClient, url: string): Step {
  const text = `add.${client}` as const;
  switch (client) {
    case 'vscode':
      return { text, install: installLink(client, url), snippet: url };
    case 'cursor':
      return { text, install: installLink(client, url), snippet: directConfig(client, url, false) };
    case 'claude-code':
      return { text, snippet: `claude mcp add --transport http --scope user ${SERVER} ${forShell(url)}` };
    case 'cherry-studio':
      return { text, snippet: url };
  }
}

function bridge(client: Client, url: string, { signIn }: Offer): Way {
  // The file sits in some download folder, which is not the project that the user will open.
  const scope = client === 'vscode' || client === 'claude-code' ? ' --user' : '';
  const steps: Step[] = [
    { text: 'getOneFile', download: ONE_FILE },
    { text: 'runInit', snippet: `node ${ONE_FILE} init ${client}${scope} --url ${forShell(url)}` },
  ];
  // VS Code prompts for the password itself.
  if (signIn === 'password' && client !== 'vscode') {
    steps.push({ text: 'runLogin', snippet: `node ${ONE_FILE} login ${forShell(url)}` });
  }
  if (signIn === 'token')
    steps.push({ text: 'addToken', snippet: `"env": { "MCP_TOKEN": "${TOKEN_BLANK}" },` });
  return { way: 'bridge', steps: [...steps, { text: `start.${client}` }] };
}

function direct(client: UrlClient, url: string, { signIn }: Offer): Way {
  const steps: Step[] = [{ text: `paste.${client}`, snippet: directConfig(client, url, signIn !== 'none') }];
  if (signIn === 'password') steps.push({ text: 'getToken' });
  return { way: 'direct', steps: [...steps, { text: signIn === 'none' ? 'turnOn' : `token.${client}` }] };
}

function forShell(url: string): string {
  return /^[\w./:-]+$/.test(url) ? url : `"${url}"`;
}
