// How each client is told our URL.
import type { SERVER_NAME } from '../../product.ts';

/** The clients that can call the sidecar themselves. */
export type UrlClient = 'vscode' | 'cursor' | 'claude-code' | 'cherry-studio';

export const SERVER: typeof SERVER_NAME = 'ai-regulations';
export const TOKEN_BLANK = 'PASTE_YOUR_TOKEN_HERE';

const VSCODE_PROMPT = {
  type: 'promptString',
  id: `${SERVER}-token`,
  description: 'AI Regulations access token (访问令牌)',
  password: true,
};

const TOKENS: Record<UrlClient, string> = {
  vscode: `\${input:${VSCODE_PROMPT.id}}`,
  cursor: '${env:MCP_TOKEN}',
  'claude-code': '${MCP_TOKEN}',
  'cherry-studio': TOKEN_BLANK,
};

/** The JSON of a whole config that holds only our entry. */
export function directConfig(client: UrlClient, url: string, withToken: boolean): string {
  const headers = withToken ? { Authorization: `Bearer ${TOKENS[client]}` } : undefined;
  const servers = { [SERVER]: { ...urlEntry(client, url), headers } };
  const config =
    client === 'vscode'
      ? { servers, inputs: withToken ? [VSCODE_PROMPT] : undefined }
      : { mcpServers: servers };
  return JSON.stringify(config, null, 2);
}

/** In the formats of VS Code's "MCP installation URL" and Cursor's "MCP install links". */
export function installLink(client: 'vscode' | 'cursor', url: string): string {
  const entry = urlEntry(client, url);
  if (client === 'vscode') {
    return `vscode:mcp/install?${encodeURIComponent(JSON.stringify({ name: SERVER, ...entry }))}`;
  }
  const query = new URLSearchParams({ name: SERVER, config: btoa(JSON.stringify(entry)) });
  return `cursor://anysphere.cursor-deeplink/mcp/install?${query.toString()}`;
}

function urlEntry(client: UrlClient, url: string): Record<string, string> {
  if (client === 'cursor') return { url };
  return client === 'cherry-studio' ? { type: 'streamableHttp', baseUrl: url } : { type: 'http', url };
}
