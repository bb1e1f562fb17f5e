import { text } from 'node:stream/consumers';
import { createParser } from 'eventsource-parser';
import { parseJson } from '../../text/json.ts';
import { isMessage, isRequest, isResponse, type Message } from './json-rpc.ts';
import { networkFailure } from './network-failure.ts';
import { refusal } from './refusal.ts';
import { type HttpReply, request } from './request.ts';
import type { Route } from './route.ts';

export interface MessageOptions {
  headers?: Record<string, string>;
  /** Aborting closes the request. */
  signal?: AbortSignal;
  /** Gets what the sidecar sends before its response, such as progress. */
  onMessage?: (message: Message) => void;
}

/** Posts one message to `/mcp/`, once. Resolves to the response, if it was a request. Throws SidecarFailure. */
export async function sendMessage(
  route: Route,
  message: Message,
  { headers, signal, onMessage }: MessageOptions = {},
): Promise<Message | undefined> {
  const reply = await request(route, route.url, {
    body: message,
    headers: { Accept: 'application/json, text/event-stream', ...headers },
    signal,
  });
  const streamed = reply.status === 200 && /^text\/event-stream/i.test(reply.header('content-type') ?? '');
  const body = streamed ? await readEvents(reply, onMessage) : parseJson(await text(reply.body));

  if (!isRequest(message) && reply.status < 300) return undefined;
  // A fault that is found before the body is read has no id, and the client would wait for ever.
  if (isMessage(body) && isResponse(body)) return { ...body, id: message.id };
  throw streamed ? networkFailure(route, 'ECONNRESET') : refusal(route, reply, body);
}

async function readEvents(
  reply: HttpReply,
  onMessage: MessageOptions['onMessage'],
): Promise<Message | undefined> {
  let response: Message | undefined;
  const parser = createParser({
    onEvent({ data }) {
      const message = parseJson(data);
      if (response || !isMessage(message)) return;
      if (isResponse(message)) response = message;
      else onMessage?.(message);
    },
  });
  for await (const chunk of reply.body) {
    parser.feed(chunk);
    if (response) break;
  }
  return response;
}
