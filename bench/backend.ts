import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Question } from './questions.ts';

export const ASK_PATH = '/api/v1/agent/ask';

/** A question that the backend has been told of. */
export interface Expected {
  question: Question;
  token: string;
  /** Awaited before each answer. Without it, the backend answers at once. */
  work?: () => Promise<unknown>;
  runs: number;
}

export interface Backend {
  url: string;
  /** By query. Anything else, or the wrong caller's token, gets an error. */
  expected: Map<string, Expected>;
  close(): void;
}

/** Runs in the benchmark's own process, so that on two cores the server under test has one to itself. */
export async function startBackend(): Promise<Backend> {
  const expected = new Map<string, Expected>();
  const server = createServer({ keepAliveTimeout: 600_000 }, (request, response) => {
    const chunks: Buffer[] = [];
    request.on('data', (chunk: Buffer) => chunks.push(chunk));
    request.on('end', async () => {
      const { query, top_k } = JSON.parse(Buffer.concat(chunks).toString() || '{}');
      const asked = expected.get(query);
      if (request.url !== ASK_PATH || !asked || top_k !== asked.question.reply.sources.length)
        return void response.writeHead(422).end();
      if (request.headers.authorization !== `Bearer ${asked.token}`)
        return void response.writeHead(401).end();
      asked.runs++;
      await asked.work?.();
      const body = Buffer.from(JSON.stringify(asked.question.reply));
      response
        .writeHead(200, { 'Content-Type': 'application/json', 'Content-Length': body.length })
        .end(body);
    });
  });
  await once(server.listen({ host: '127.0.0.1', port: 0, backlog: 4096 }), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    expected,
    close: () => server.close().closeAllConnections(),
  };
}
