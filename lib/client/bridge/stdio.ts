import type { Readable, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { decodeUtf8 } from '../../text/utf8.ts';
import { parseJson } from '../../text/json.ts';
import { errorResponse, isMessage, valueAt, type Message } from '../link/json-rpc.ts';
import { readLines } from './lines.ts';
import type { Relay } from './relay.ts';

// Enough for `echo … | connect` to get a quick reply, and less than the 2 s that the SDKs wait before they kill.
const LAST_REPLIES_MS = 1000;

/** Serves newline-delimited JSON-RPC from the relay, until the client closes either stream. */
export async function serveStdio(relay: Relay, input: Readable, output: Writable): Promise<void> {
  const write = (reply: Message | Message[] | undefined) => {
    if (reply) output.write(`${JSON.stringify(reply)}\n`);
  };
  const open = new Set<Promise<void>>();
  // A broken pipe means the same as a closed one: the client has gone.
  output.on('error', () => input.destroy());
  await readLines(input, (line) => {
    const reply = answer(relay, line, write).then(write);
    open.add(reply);
    void reply.then(() => open.delete(reply));
  });
  await Promise.race([Promise.all(open), sleep(LAST_REPLIES_MS, undefined, { ref: false })]);
  relay.close();
}

async function answer(
  relay: Relay,
  line: Buffer,
  notify: (message: Message) => void,
): Promise<Message | Message[] | undefined> {
  const text = decodeUtf8(line);
  if (text === undefined) return errorResponse(null, -32700, 'The message is not UTF-8.');
  if (text.trim() === '') return undefined;
  const parsed = parseJson(text);
  if (parsed === undefined) return errorResponse(null, -32700, 'The message is not one line of JSON.');

  const one = async (value: unknown) =>
    isMessage(value)
      ? relay.pass(value, notify)
      : errorResponse(idOf(value), -32600, 'This is not a JSON-RPC 2.0 message.');
  if (!Array.isArray(parsed) || parsed.length === 0) return one(parsed);
  // A batch, which protocol 2025-03-26 allows.
  const replies = (await Promise.all(parsed.map(one))).filter((reply) => reply !== undefined);
  return replies.length > 0 ? replies : undefined;
}

function idOf(value: unknown): Message['id'] {
  const id = valueAt(value, 'id');
  return typeof id === 'string' || typeof id === 'number' ? id : null;
}
