import { isRecord } from '../../text/json.ts';
import { valueAt, type Message, type Request } from '../link/json-rpc.ts';
import { claimedVersion } from '../link/protocol-headers.ts';
import { snapshotResponse, type Snapshot } from './offline.ts';

const CARD_EXTENSION = 'io.modelcontextprotocol/ui';

/**
 * Answers handshakes and lists while the sidecar cannot. The snapshot knows nothing of the operator's
 * settings, such as the evidence card, so a client that got its tools from there is told to list them again.
 */
export class StandIn {
  readonly #snapshot: Snapshot;
  /** The sidecar's own last result for each list. */
  readonly #lists = new Map<string, object>();
  #promisedChanges = false;
  #toolsAreGuessed = false;

  constructor(snapshot: Snapshot) {
    this.#snapshot = snapshot;
  }

  covers(request: Request): boolean {
    return snapshotResponse(request, this.#snapshot) !== undefined;
  }

  respond(request: Request): Message | undefined {
    const known = this.#lists.get(listKey(request));
    if (known) return { jsonrpc: '2.0', id: request.id, result: known };
    if (request.method === 'tools/list') this.#toolsAreGuessed = true;
    if (request.method === 'initialize') this.#promisedChanges = true;
    return snapshotResponse(request, { ...this.#snapshot, capabilities: this.#capabilities(request) });
  }

  /** Takes note of the sidecar's own response. */
  heard(request: Request, { result }: Message, notify: (message: Message) => void): void {
    if (!isRecord(result)) return;
    if (request.method.endsWith('/list')) this.#lists.set(listKey(request), result);
    if (this.#toolsAreGuessed && this.#promisedChanges && request.method !== 'tools/list')
      notify({ jsonrpc: '2.0', method: 'notifications/tools/list_changed' });
    this.#toolsAreGuessed = false;
  }

  /** A handshake is made once, so it allows for a card. With none on offer, no tool names one. */
  #capabilities({ method }: Request): object {
    return {
      extensions: { [CARD_EXTENSION]: {} },
      ...this.#snapshot.capabilities,
      // From 2026-07-28 on, the snapshot's `ttlMs: 0` brings the client back instead.
      ...(method === 'initialize' && { tools: { listChanged: true } }),
    };
  }
}

function listKey(request: Request): string {
  return JSON.stringify([request.method, claimedVersion(request), valueAt(request, 'params', 'cursor')]);
}
