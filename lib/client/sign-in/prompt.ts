import { createInterface } from 'node:readline';
import { Writable, type Readable } from 'node:stream';
import { CommandFailure, UsageError } from '../../errors.ts';
import { decodeFile } from '../../text/decode.ts';
import type { Account } from './sign-in.ts';

type Input = Readable & { isTTY?: boolean };

/** Asks for what `known` lacks: on a terminal by prompts, the password without echo; else a line each from stdin. */
export async function completeAccount(
  known: Partial<Account>,
  input: Input,
  output: Writable,
): Promise<Account> {
  const missing = (['username', 'password'] as const).filter((field) => known[field] === undefined);
  const answers =
    missing.length === 0
      ? []
      : await (input.isTTY ? prompt(missing, input, output) : readLines(missing.length, input));
  const username = known.username ?? answers.shift()?.trim();
  const password = known.password ?? answers.shift();
  if (username && password) return { username, password };
  throw new UsageError(
    `No ${username ? 'password' : 'username'} was given. Type it at the prompt, or set MCP_USERNAME and MCP_PASSWORD.`,
  );
}

async function prompt(fields: (keyof Account)[], input: Input, output: Writable): Promise<string[]> {
  // In terminal mode readline does the echoing, so a password goes unseen while its output is dropped.
  let echoing = true;
  const echo = new Writable({
    write(chunk: Buffer, _, done) {
      if (echoing) output.write(chunk);
      done();
    },
  });
  const terminal = createInterface({ input, output: echo, terminal: true, historySize: 0 });
  const answers: string[] = [];
  const askNext = () => {
    const field = fields[answers.length];
    echoing = true;
    terminal.setPrompt(field === 'username' ? 'Username: ' : 'Password (not shown): ');
    terminal.prompt();
    echoing = field === 'username';
  };

  await new Promise((resolve) => {
    // An event and not a promise for each line: echo must stop before the rest of a paste is read.
    terminal.on('line', (line) => (answers.push(line) < fields.length ? askNext() : terminal.close()));
    terminal.once('close', resolve);
    askNext();
  });
  if (!echoing || answers.length < fields.length) output.write('\n');
  if (answers.length < fields.length) throw new CommandFailure('Cancelled. Nothing was saved.');
  return answers;
}

async function readLines(count: number, input: Input): Promise<string[]> {
  let bytes = Buffer.alloc(0);
  let lines: string[] | undefined = [];
  for await (const chunk of input as AsyncIterable<Buffer>) {
    bytes = Buffer.concat([bytes, chunk]);
    lines = decodeFile(bytes)?.text.split(/\r?\n/);
    if (lines && lines.length > count) break;
  }
  if (!lines) throw new UsageError('Standard input is not text in UTF-8, UTF-16 or GB18030.');
  return lines;
}
