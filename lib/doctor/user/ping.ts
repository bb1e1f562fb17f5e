import { sendMessage } from '../../client/link/send-message.ts';
import { SidecarFailure } from '../../client/link/failure.ts';
import type { Route } from '../../client/link/route.ts';

const DEADLINE_MS = 10_000;

/** Sends one MCP ping, which costs the backend nothing. Resolves to the failure, if there was one. */
export async function ping(route: Route, token?: string): Promise<SidecarFailure | undefined> {
  const headers = token ? { Authorization: `Bearer ${token}` } : undefined;
  try {
    await sendMessage(
      route,
      { jsonrpc: '2.0', id: 1, method: 'ping' },
      { headers, signal: AbortSignal.timeout(DEADLINE_MS) },
    );
    return undefined;
  } catch (error) {
    if (error instanceof SidecarFailure) return error;
    throw error;
  }
}
