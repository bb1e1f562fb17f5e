import { askSidecar } from '../client/ask.ts';
import { Credentials, readCredentials } from '../client/sign-in/credentials.ts';
import { chooseUrl, plainTextWarning, readRoute } from '../client/link/route.ts';
import { startSpinner } from '../client/spinner.ts';
import { CommandFailure, errorCode, UsageError } from '../errors.ts';
import { PACKAGE_NAME } from '../product.ts';
import { printableJson } from '../text/json.ts';
import { printable } from '../text/printable.ts';
import { parseFlags } from './command.ts';

const LOCAL_SIDECAR = 'http://127.0.0.1:8001/mcp/';

export const usage = `Usage: ${PACKAGE_NAME} ask QUESTION [--url URL] [--top-k N] [--passages] [--json]

Asks a question, in Chinese or English, and waits for the answer and its sources.

  --url URL   The sidecar's address (default: MCP_URL, else ${LOCAL_SIDECAR})
  --top-k N   How many sources to retrieve, from 1 to 20 (default: 5)
  --passages  Print only the passages, with no answer. It is quick, where the service offers it.
  --json      Print the structured result

Signs in with MCP_TOKEN, or MCP_USERNAME and MCP_PASSWORD, or the sign-in that login saved.`;

const options = {
  url: { type: 'string' },
  'top-k': { type: 'string' },
  passages: { type: 'boolean' },
  json: { type: 'boolean' },
} as const;

export async function run(args: string[], env: NodeJS.ProcessEnv): Promise<number> {
  const { values: flags, positionals } = parseFlags(args, { usage, options, maxPositionals: Infinity });
  const question = positionals.join(' ').trim();
  if (question === '') throw new UsageError(`Give a question.\n\n${usage}`);
  const topK = flags['top-k'] === undefined ? undefined : parseTopK(flags['top-k']);
  const route = readRoute(chooseUrl(flags.url, env, LOCAL_SIDECAR), env);
  const token = new Credentials(route, env);
  const warning = plainTextWarning(route);
  if (warning && readCredentials(env).password !== undefined) process.stderr.write(`${warning}\n`);

  const spinner = startSpinner(process.stderr);
  const answer = await askSidecar({
    ...route,
    token,
    question,
    topK,
    passagesOnly: flags.passages,
    onProgress: spinner.say,
  }).finally(() => spinner.stop());
  if (answer.isError) throw new CommandFailure(answer.text);

  // `ask … | head` closes the pipe early, which is no fault.
  process.stdout.on('error', (error) => {
    if (errorCode(error) !== 'EPIPE') throw error;
  });
  process.stdout.write(
    `${flags.json ? printableJson(answer.structured ?? null, 2) : printable(answer.text)}\n`,
  );
  return 0;
}

function parseTopK(text: string): number {
  const value = Number(text);
  if (Number.isInteger(value) && value >= 1 && value <= 20) return value;
  throw new UsageError(`--top-k must be a whole number from 1 to 20; got "${text}".`);
}
