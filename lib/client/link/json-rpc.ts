import { z } from 'zod';

// Only what relaying needs. Everything else passes through, for the two ends to judge.
const messageSchema = z.looseObject({
  jsonrpc: z.literal('2.0'),
  id: z.union([z.string(), z.number()]).nullish(),
  method: z.string().optional(),
});

export type Message = z.infer<typeof messageSchema>;
export type Request = Message & { id: string | number; method: string };

export function isMessage(value: unknown): value is Message {
  return messageSchema.safeParse(value).success;
}

export function isRequest(message: Message): message is Request {
  return message.method !== undefined && message.id != null;
}

export function isResponse(message: Message): boolean {
  return message.method === undefined && ('result' in message || 'error' in message);
}

export function errorResponse(id: Message['id'], code: number, message: string): Message {
  return { jsonrpc: '2.0', id: id ?? null, error: { code, message } };
}

/** What lies at a path in parsed JSON of any shape. */
export function valueAt(value: unknown, ...path: string[]): unknown {
  return path.reduce<unknown>(
    (inner, key) =>
      typeof inner === 'object' && inner ? (inner as Record<string, unknown>)[key] : undefined,
    value,
  );
}

export function stringAt(value: unknown, ...path: string[]): string | undefined {
  const found = valueAt(value, ...path);
  return typeof found === 'string' ? found : undefined;
}
