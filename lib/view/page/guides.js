// What to do for each client, as data. A test keeps the commands and entries here in step with `init`.

export const CLIENTS = {
  'claude-desktop': 'Claude Desktop',
  vscode: 'VS Code',
  cursor: 'Cursor',
  'claude-code': 'Claude Code',
  'cherry-studio': 'Cherry Studio',
};

const ONE_FILE = 'ai-regulations-mcp.mjs';
const EXTENSION = 'ai-regulations.mcpb';

/**
 * The ways to connect a client, best first. Each step names a text, and may have a snippet or a download.
 * `signIn` is what the sidecar takes: 'password', 'token' or 'none'.
 */
export function guide(client, url, signIn) {
  if (client === 'claude-desktop') {
    if (signIn === 'token') return [bridge(client, url, signIn)];
    return [extension(url, signIn), bridge(client, url, signIn)];
  }
  // The bridge's gain is that it renews a sign-in. With no password to renew it by, direct is shorter.
  if (signIn !== 'password') return [direct(client, url, signIn)];
  return [bridge(client, url, signIn), direct(client, url, signIn)];
}

function extension(url, signIn) {
  const steps = [
    { text: 'getExtension', download: EXTENSION },
    { text: 'installExtension' },
    { text: signIn === 'none' ? 'fillAddress' : 'fillAddressAndPassword', snippet: url },
  ];
  return { way: 'extension', steps };
}

function bridge(client, url, signIn) {
  // The file sits in some download folder, which is not the project that the user will open.
  const scope = client === 'vscode' || client === 'claude-code' ? ' --user' : '';
  const address = /^[\w./:-]+$/.test(url) ? url : `"${url}"`;
  const steps = [
    { text: 'getOneFile', download: ONE_FILE },
    { text: 'runInit', snippet: `node ${ONE_FILE} init ${client}${scope} --url ${address}` },
    signIn === 'password' &&
      client !== 'vscode' && { text: 'runLogin', snippet: `node ${ONE_FILE} login ${address}` },
    signIn === 'token' && { text: 'addToken', snippet: '"env": { "MCP_TOKEN": "PASTE_YOUR_TOKEN_HERE" },' },
    { text: `start.${client}` },
  ];
  return { way: 'bridge', steps: steps.filter(Boolean) };
}

function direct(client, url, signIn) {
  const config = directConfig(client, url, signIn !== 'none');
  const steps = [
    { text: `paste.${client}`, snippet: JSON.stringify(config, null, 2) },
    signIn === 'password' && { text: 'getToken' },
    { text: signIn === 'none' ? 'turnOn' : `token.${client}` },
  ];
  return { way: 'direct', steps: steps.filter(Boolean) };
}

function directConfig(client, url, needsToken) {
  const entry = (server, token) => ({
    'ai-regulations': { ...server, ...(needsToken && { headers: { Authorization: `Bearer ${token}` } }) },
  });
  if (client === 'cursor') return { mcpServers: entry({ url }, '${env:MCP_TOKEN}') };
  if (client === 'claude-code') return { mcpServers: entry({ type: 'http', url }, '${MCP_TOKEN}') };
  if (client === 'cherry-studio') {
    return { mcpServers: entry({ type: 'streamableHttp', baseUrl: url }, 'PASTE_YOUR_TOKEN_HERE') };
  }
  const id = 'ai-regulations-token';
  const prompt = {
    type: 'promptString',
    id,
    description: 'AI Regulations access token (访问令牌)',
    password: true,
  };
  return {
    servers: entry({ type: 'http', url }, `\${input:${id}}`),
    ...(needsToken && { inputs: [prompt] }),
  };
}
