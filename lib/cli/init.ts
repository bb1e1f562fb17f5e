import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { isInNpxCache, lastingCopy, networkVariables, runningFile } from '../client/init/bridge.ts';
import { addToConfig } from '../client/init/config-file.ts';
import {
  asConfig,
  bridgeEntry,
  browserEntry,
  CLIENT_IDS,
  directEntry,
  type ClientId,
  type Entry,
} from '../contract/client-entry.ts';
import { configLocation, type Machine } from '../client/init/location.ts';
import { browserStep, describeEdit, LAST_STEP, signInStep } from '../client/init/report.ts';
import { runLogin, thisLaunch } from '../client/sign-in/login-command.ts';
import { chooseUrl, homeOf, plainTextWarning } from '../client/link/route.ts';
import { UsageError } from '../errors.ts';
import { PACKAGE_NAME } from '../product.ts';
import { printable } from '../text/printable.ts';
import { parseFlags } from './command.ts';

export const usage = `Usage: ${PACKAGE_NAME} init CLIENT --url URL [--browser | --http] [--user] [--file FILE] [--print]

Adds the regulation search to a client's config, and keeps the rest of the file.
CLIENT is one of ${CLIENT_IDS.join(', ')}.

  --url URL    The sidecar's address (default: MCP_URL)
  --browser    Write only the URL, and sign in in the browser. The operator must have turned that on.
  --http       Have the client call the sidecar itself, with a token, instead of starting the bridge
  --user       For vscode and claude-code: set up all your folders, not only the current one
  --file FILE  Edit this file instead of the client's usual one
  --print      Show the entry, and change nothing`;

const options = {
  url: { type: 'string' },
  browser: { type: 'boolean' },
  http: { type: 'boolean' },
  user: { type: 'boolean' },
  file: { type: 'string' },
  print: { type: 'boolean' },
} as const;

interface Plan {
  entry: Entry;
  /** What the user does next, a sentence to a line. */
  advice: string[];
}

export async function run(args: string[], env: NodeJS.ProcessEnv): Promise<number> {
  const { values: flags, positionals } = parseFlags(args, { usage, options, maxPositionals: 1 });
  const client = parseClient(positionals[0]);
  if (flags.file?.trim() === '') throw new UsageError('--file is empty. Give a path, or leave the flag out.');
  if (flags.browser && flags.http)
    throw new UsageError('--browser signs in in the browser, and --http with a token. Use one or the other.');
  if (!flags.url && !env.MCP_URL) throw new UsageError(`Give the sidecar's address with --url.\n\n${usage}`);
  const url = chooseUrl(flags.url, env);
  const machine = { platform: process.platform, env, home: homedir(), cwd: process.cwd() };

  const { entry, advice } = flags.browser
    ? inBrowser(client, url)
    : flags.http
      ? direct(client, url)
      : bridged(client, url, machine, !flags.print);
  const path = flags.print
    ? undefined
    : (flags.file ?? configLocation(client, flags.user ? 'user' : 'folder', machine));
  if (path === undefined) {
    // Only the JSON goes to stdout, so that it can be piped to the clipboard.
    process.stdout.write(`${JSON.stringify(asConfig(entry), null, 2)}\n`);
    const paste = client === 'cherry-studio' ? [] : ["Nothing was changed. Add this to the client's config."];
    process.stderr.write(lines([...paste, ...advice]));
  } else {
    const edit = addToConfig(resolve(path), entry);
    process.stdout.write(lines([...describeEdit(client, resolve(path), edit), '', ...advice]));
  }
  return 0;
}

function parseClient(name: string | undefined): ClientId {
  const letters = (text: string) => text.toLowerCase().replace(/[\s_-]/g, '');
  const client = CLIENT_IDS.find((id) => letters(id) === letters(name ?? ''));
  if (!client) throw new UsageError(`Name the client: one of ${CLIENT_IDS.join(', ')}.`);
  return client;
}

function inBrowser(client: ClientId, url: URL): Plan {
  if (client === 'claude-desktop') {
    throw new UsageError(
      `Claude Desktop's config cannot hold a URL. Install the extension from ${homeOf({ url })}, or leave out --browser to use the bridge.`,
    );
  }
  if (plainTextWarning({ url })) {
    throw new UsageError(
      `Browser sign-in needs HTTPS, and the URL is ${url.origin}. Give the https:// address, or leave out --browser to use the bridge.`,
    );
  }
  return { entry: browserEntry(client, url), advice: [LAST_STEP[client], browserStep(client)] };
}

function direct(client: ClientId, url: URL): Plan {
  if (client === 'claude-desktop') {
    throw new UsageError("Claude Desktop's config cannot hold a URL. Leave out --http to use the bridge.");
  }
  return { entry: directEntry(client, url), advice: [signInStep(client, undefined), LAST_STEP[client]] };
}

function bridged(client: ClientId, url: URL, machine: Machine, mayWrite: boolean): Plan {
  const running = runningFile(process.argv[1] ?? '');
  const file = isInNpxCache(running) && mayWrite ? lastingCopy(running, machine) : running;
  const env = networkVariables(machine);
  const advice = [
    isInNpxCache(file)
      ? "Warning: this entry points into npx's temporary cache. Without --print, init copies the bridge to a folder that lasts."
      : `The client will start ${file}. If you move that file or Node, run init again.`,
    signInStep(client, runLogin({ url }, { ...thisLaunch(machine.env), file })),
    LAST_STEP[client],
  ];
  if (machine.env.MCP_PROXY?.includes('@')) {
    advice.unshift(
      "MCP_PROXY holds a password, so it is not in the entry. Add it to the entry's env yourself.",
    );
  }
  return { entry: bridgeEntry(client, url, { node: process.execPath, file, env }), advice };
}

function lines(sentences: string[]): string {
  return `${printable(sentences.join('\n'))}\n`;
}
