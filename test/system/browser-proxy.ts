import { once } from 'node:events';
import { createServer, request, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';

/** For a `describe`: returns a function that puts a sidecar behind the path `/regs/`, and gives that address. */
export function usePrefixProxy() {
  const proxies: Server[] = [];
  afterEach(() => proxies.splice(0).forEach((proxy) => proxy.close().closeAllConnections()));

  return async (sidecar: string): Promise<string> => {
    const proxy = createServer((req, res) => {
      if (!req.url?.startsWith('/regs/')) return void res.writeHead(404).end();
      const options = { method: req.method, headers: req.headers, agent: false };
      const forwarded = request(new URL(req.url.slice('/regs'.length), sidecar), options, (reply) =>
        reply.pipe(res.writeHead(reply.statusCode!, reply.headers)),
      );
      req.pipe(forwarded.on('error', () => res.destroy()));
    });
    proxies.push(proxy);
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    return `http://127.0.0.1:${(proxy.address() as AddressInfo).port}/regs/`;
  };
}
