// The card's side of MCP Apps: JSON-RPC with the chat that frames it. The official App class would be most of the card.

type Handler = (params: never) => void;

interface Message {
  jsonrpc?: string;
  id?: string | number;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: { message?: string };
}

export interface Host {
  request<Result>(method: string, params: object): Promise<Result>;
  notify(method: string, params?: object): void;
}

const METHOD_NOT_FOUND = -32601;
/** Requests that ask only whether the card is there. */
const ACKNOWLEDGED = new Set(['ping', 'ui/resource-teardown']);

/** `handlers` take the host's notifications, by method. */
export function connectHost(handlers: Record<string, Handler>): Host {
  const waiting = new Map<unknown, (reply: Message) => void>();
  let lastId = 0;
  // A sandboxed frame does not know its parent's origin.
  const send = (message: object): void => parent.postMessage({ jsonrpc: '2.0', ...message }, '*');

  addEventListener('message', ({ source, data }: MessageEvent<Message | null>) => {
    if (source !== parent || data?.jsonrpc !== '2.0') return;
    const { id, method, params } = data;
    if (method === undefined) {
      waiting.get(id)?.(data);
      waiting.delete(id);
    } else if (id === undefined) {
      if (Object.hasOwn(handlers, method)) handlers[method]?.(params as never);
    } else if (ACKNOWLEDGED.has(method)) send({ id, result: {} });
    else send({ id, error: { code: METHOD_NOT_FOUND, message: `The card has no method ${method}.` } });
  });

  return {
    request: <Result>(method: string, params: object) =>
      new Promise<Result>((resolve, reject) => {
        const id = ++lastId;
        waiting.set(id, ({ result, error }) =>
          error ? reject(new Error(error.message)) : resolve(result as Result),
        );
        send({ id, method, params });
      }),
    notify: (method, params = {}) => send({ method, params }),
  };
}
