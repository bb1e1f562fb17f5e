// What to do for each client, as data.
import {
  asConfig,
  browserEntry,
  type ClientId,
  directEntry,
  type Entry,
  EXTENSION,
  type HttpClientId,
  ONE_FILE,
  TOKEN_BLANK,
} from '../../../contract/client-entry.ts';
import { SERVER_NAME } from '../../../product.ts';
import type { PageConfig } from '../config.ts';
import type { TextName } from '../texts-en.ts';

export interface Step {
  text: TextName;
  snippet?: string;
  /** Stands under the snippet. */
  hint?: TextName;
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

/** The ways to connect a client, best first. */
export function guide(client: ClientId, url: string, offer: Offer): Way[] {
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

function browser(client: HttpClientId, url: string): Way {
  return { way: 'browser', steps: [addUrl(client, url), { text: `browser.${client}` }] };
}

function addUrl(client: HttpClientId, url: string): Step {
  const text = `add.${client}` as const;
  const entry = browserEntry(client, new URL(url));
  switch (client) {
    case 'vscode':
      return { text, install: installLink(client, entry), snippet: url };
    case 'cursor':
      return { text, install: installLink(client, entry), ...pasted(client, entry) };
    case 'claude-code':
      return {
        text,
        snippet: `claude mcp add --transport http --scope user ${SERVER_NAME} ${forShell(url)}`,
      };
    case 'cherry-studio':
      return { text, snippet: url };
  }
}

function bridge(client: ClientId, url: string, { signIn }: Offer): Way {
  // The file sits in some download folder, which is not the project that the user will open.
  const scope = client === 'vscode' || client === 'claude-code' ? ' --user' : '';
  const steps: Step[] = [
    { text: 'getOneFile', download: ONE_FILE },
    // Claude Code writes its config back as it runs, and would undo ours.
    {
      text: client === 'claude-code' ? 'closeAndRunInit' : 'runInit',
      snippet: `node ${ONE_FILE} init ${client}${scope} --url ${forShell(url)}`,
    },
  ];
  // VS Code prompts for the password itself.
  if (signIn === 'password' && client !== 'vscode') {
    steps.push({ text: 'runLogin', snippet: `node ${ONE_FILE} login ${forShell(url)}` });
  }
  if (signIn === 'token')
    steps.push({ text: 'addToken', snippet: `"env": { "MCP_TOKEN": "${TOKEN_BLANK}" },` });
  return { way: 'bridge', steps: [...steps, { text: `start.${client}` }] };
}

function direct(client: HttpClientId, url: string, { signIn }: Offer): Way {
  const entry = (signIn === 'none' ? browserEntry : directEntry)(client, new URL(url));
  const steps: Step[] = [{ text: `paste.${client}`, ...pasted(client, entry) }];
  if (signIn === 'password') steps.push({ text: 'getToken' });
  return { way: 'direct', steps: [...steps, { text: signIn === 'none' ? 'turnOn' : `token.${client}` }] };
}

/** A whole config, and how to merge it with one that is there. Cherry Studio's import merges by itself. */
function pasted(client: HttpClientId, entry: Entry): Pick<Step, 'snippet' | 'hint'> {
  const snippet = JSON.stringify(asConfig(entry), null, 2);
  if (client === 'cherry-studio') return { snippet };
  return { snippet, hint: entry.inputs.length > 0 ? 'merge.inputs' : `merge.${entry.section}` };
}

/** In the formats of VS Code's "MCP installation URL" and Cursor's "MCP install links". */
function installLink(client: 'vscode' | 'cursor', { server }: Entry): string {
  if (client === 'vscode') {
    return `vscode:mcp/install?${encodeURIComponent(JSON.stringify({ name: SERVER_NAME, ...server }))}`;
  }
  const query = new URLSearchParams({ name: SERVER_NAME, config: btoa(JSON.stringify(server)) });
  return `cursor://anysphere.cursor-deeplink/mcp/install?${query.toString()}`;
}

function forShell(url: string): string {
  return /^[\w./:-]+$/.test(url) ? url : `"${url}"`;
}
