import { delimiter, join } from 'node:path';
import { homeOf, type Route } from '../link/route.ts';

/** How this program was started. */
export interface Launch {
  platform: NodeJS.Platform;
  file: string;
  /** `node` if a terminal can find it, else its path. Undefined inside an app's built-in Node. */
  node: string | undefined;
}

export function thisLaunch(env: NodeJS.ProcessEnv): Launch {
  const name = process.platform === 'win32' ? 'node.exe' : 'node';
  const onPath = (env.PATH ?? '').split(delimiter).some((dir) => dir && join(dir, name) === process.execPath);
  // In the one-file client this module is the whole program, and Claude Desktop need not name it in argv.
  const file = import.meta.filename.endsWith('.mjs') ? import.meta.filename : (process.argv[1] ?? '');
  const builtIn = 'electron' in process.versions;
  return { platform: process.platform, file, node: builtIn ? undefined : onPath ? 'node' : process.execPath };
}

/** "run … login URL", spelled for this PC, which may have the one file or the extension and no installed command. */
export function runLogin(route: Route, { platform, file, node }: Launch): string {
  const words = [node ?? 'node', file, 'login', homeOf(route)];
  const [where, command] = platform === 'win32' ? forWindows(words) : ['a terminal', forPosix(words)];
  const variables = [route.proxy && 'MCP_PROXY', route.ca && 'MCP_CA_FILE'].filter(Boolean).join(' and ');
  const needs = [
    node === undefined && 'Node.js 20 or later installed',
    variables && `the same ${variables} set`,
  ];
  const proviso = needs.filter(Boolean).join(' and ');
  return `run this in ${where}${proviso && `, with ${proviso}`}:\n${command}`;
}

function forPosix(words: string[]): string {
  return words
    .map((word) => (/^[\w./:-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`))
    .join(' ');
}

function forWindows(words: string[]): [where: string, command: string] {
  // Both shells read double quotes alike, unless they stand round the program or hold what one shell expands.
  if (words[0] === 'node' && !/[$`%!“”„]/.test(words.join())) {
    return ['a terminal', words.map((word) => (/^[\w./:-]+$/.test(word) ? word : `"${word}"`)).join(' ')];
  }
  return ['PowerShell', `& ${words.map((word) => `'${word.replace(/['‘’‚‛]/g, '$&$&')}'`).join(' ')}`];
}
