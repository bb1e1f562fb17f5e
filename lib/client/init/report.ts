import { SERVER_NAME } from '../../product.ts';
import { parseJson } from '../../text/json.ts';
import type { Edit } from './config-file.ts';
import { CLIENT_NAMES, TOKEN_BLANK, type ClientId, type HttpClientId } from '../../contract/client-entry.ts';

/** What happened to the file, a sentence to a line. */
export function describeEdit(client: ClientId, path: string, edit: Edit): string[] {
  const name = CLIENT_NAMES[client];
  return [
    edit.changed
      ? `Wrote "${SERVER_NAME}" to ${path}`
      : `${path} already has this entry. Nothing was changed.`,
    edit.backup && `The earlier file is saved as ${edit.backup}`,
    edit.converted && 'The file is now UTF-8 with no byte order mark, which every client reads.',
    edit.removed.length > 0 &&
      `Removed from the earlier entry, which connected another way: ${edit.removed.join(', ')}.`,
    edit.kept.length > 0 &&
      `Kept your own value of ${edit.kept.join(', ')}. Delete it and run init again to get ours.`,
    // Claude Code keeps its own state in that file.
    path.endsWith('.claude.json') &&
      'If Claude Code is running, it may write over this entry. Close it, and run init again.',
    client !== 'vscode' &&
      parseJson(edit.text) === undefined &&
      `Warning: the file has comments or trailing commas. They were kept, but ${name} may ignore the whole file until you remove them.`,
  ].filter((line) => typeof line === 'string');
}

/** How the user signs in to a direct entry, or with `login` to the bridge. */
export function signInStep(client: ClientId, login: string | undefined): string {
  if (client === 'vscode') {
    return `VS Code asks for your ${login ? 'username and password' : 'token'} when it first starts the server.`;
  }
  if (login) return `If you have not signed in yet, ${login}`;
  return client === 'cherry-studio'
    ? `Replace ${TOKEN_BLANK} with your token.`
    : `Set MCP_TOKEN to your token in the environment that ${CLIENT_NAMES[client]} starts in.`;
}

/** How the user signs in to an entry that holds only the URL. It follows the last step. */
export function browserStep(client: HttpClientId): string {
  const start =
    client === 'claude-code'
      ? `Choose ${SERVER_NAME} there to sign in`
      : `${CLIENT_NAMES[client]} then asks you to sign in`;
  return `${start}, in your browser. If no sign-in page opens, ask the operator whether browser sign-in is on.`;
}

export const LAST_STEP: Record<ClientId, string> = {
  'claude-desktop': 'Then quit Claude Desktop from its tray or menu bar icon, and start it again.',
  vscode: `To start it, run "MCP: List Servers" from the Command Palette and choose ${SERVER_NAME}.`,
  cursor: `Then restart Cursor, and check in its MCP settings that ${SERVER_NAME} is on.`,
  'claude-code': `Then start Claude Code again; /mcp lists ${SERVER_NAME}.`,
  'cherry-studio': "Then import the JSON in Cherry Studio's MCP settings, and turn the server on.",
};
