import { askSidecar } from '../client/ask.ts';
import { SidecarFailure } from '../client/link/failure.ts';
import { loadCorpus, type Passage, SAMPLES } from '../demo/corpus.ts';
import { type Demo, startDemo } from '../demo/start.ts';
import { UsageError } from '../errors.ts';
import { PACKAGE_NAME } from '../product.ts';
import { stderrSink } from '../server/telemetry/log.ts';
import { shorten } from '../text/cut.ts';
import { oneLine, printable } from '../text/printable.ts';
import { parseFlags } from './command.ts';
import { stopSignal } from './stop-signal.ts';

const SAMPLE_QUESTION = '国六排放标准最新要求';

export const usage = `Usage: ${PACKAGE_NAME} demo [--corpus DIR]

Runs the sidecar in front of a small built-in backend, asks one question, and keeps serving.

  --corpus DIR  Search the .md and .txt files under DIR instead of the built-in samples

It reads no .env, and signs its tokens with a random secret, or DEMO_JWT_SECRET.
Settings such as MCP_PORT come from the environment. It keeps records in a temporary folder.`;

export async function run(args: string[], env: NodeJS.ProcessEnv): Promise<number> {
  const { corpus } = parseFlags(args, { usage, options: { corpus: { type: 'string' } } }).values;
  const { passages, skipped } = loadCorpus(corpus ?? SAMPLES);
  for (const { file, reason } of skipped) process.stderr.write(`${oneLine(`Skipped ${file}: ${reason}.`)}\n`);
  const example = passages.find(({ heading }) => heading !== undefined) ?? passages[0];
  if (!example)
    throw new UsageError(`${corpus} holds no .md or .txt file with text. Name a folder that does.`);

  const stderr = stderrSink();
  let serving = false;
  // The audit lines of the demo's own question would bury the answer.
  const write = (line: string): void => {
    if (serving || !line.startsWith('{"v":')) stderr.write(line);
  };
  const demo = await startDemo(passages, env, { logTo: { write } });
  const stopped = stopSignal();
  try {
    const token = demo.account.issueToken();
    const documents = new Set(passages.map(({ file }) => file)).size;
    const origin = corpus ?? 'the built-in samples, which are not legal text';
    print(`Demo of ${origin} (documents: ${documents}, passages: ${passages.length}).\n`);
    await askFirst(demo, token, corpus === undefined ? SAMPLE_QUESTION : questionAbout(example));
    serving = true;
    print(directions(demo, token));
    await stopped;
  } finally {
    await demo.stop();
  }
  return 0;
}

function questionAbout({ title, heading, text }: Passage): string {
  return oneLine(`${shorten(title, 100)} ${shorten(heading ?? text, 40)}`);
}

async function askFirst({ url, settings }: Demo, token: string, question: string): Promise<void> {
  print(`Question: ${question}\n`);
  try {
    const ca = settings.TLS_CERT_FILE && [settings.TLS_CERT_FILE.text];
    print((await askSidecar({ url, token, question, ca })).text);
  } catch (error) {
    // A certificate for the machine's public name, say, stops this client and no other.
    if (!(error instanceof SidecarFailure)) throw error;
    process.stderr.write(`The demo could not ask itself. ${printable(error.message)}\n`);
  }
}

function directions({ url, account, settings }: Demo, token: string): string {
  const signsIn = settings.AUTH_ENABLED && settings.LOGIN_ENABLED;
  return [
    '',
    `MCP URL:     ${url}`,
    ...(settings.SETUP_PAGE_ENABLED ? [`Setup page:  ${new URL('..', url).href}`] : []),
    ...(signsIn ? [`Username:    ${account.username}`, `Password:    ${account.password}`] : []),
    `Token:       ${token}`,
    `Records:     ${settings.RECORDS_DIR} (deleted when the demo stops)`,
    '',
    'Serving. Press Ctrl+C to stop.',
  ].join('\n');
}

function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}
