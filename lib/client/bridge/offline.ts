import { pendingResult } from '../../contract/result.ts';
import { errorResponse, stringAt, type Message, type Request } from '../link/json-rpc.ts';
import { claimedVersion } from '../link/protocol-headers.ts';

/** What the sidecar offered when this client was built. */
export interface Snapshot {
  /** The protocol versions of each era, newest first. */
  versions: { initialize: readonly string[]; discover: readonly string[] };
  serverInfo: object;
  capabilities: object;
  instructions: string;
  tools: readonly object[];
  resourceTemplates: readonly object[];
  prompts: readonly object[];
}

/** The response to a handshake, a list or a ping. Undefined for a request that only the sidecar can answer. */
export function snapshotResponse(request: Request, snapshot: Snapshot): Message | undefined {
  const version = claimedVersion(request);
  if (version === undefined || request.method === 'initialize') {
    const result = initializeEraResult(request, snapshot);
    return result && { jsonrpc: '2.0', id: request.id, result };
  }

  const result = discoverEraResult(request, snapshot);
  if (!result) return undefined;
  const supported = snapshot.versions.discover;
  if (!supported.includes(version)) {
    const error = { code: -32022, message: `Unsupported protocol version: ${version}` };
    return { jsonrpc: '2.0', id: request.id, error: { ...error, data: { supported, requested: version } } };
  }
  // Not to be cached, so that the client comes back for the sidecar's own answer.
  return completed(request, { ...result, ttlMs: 0, cacheScope: 'private' }, snapshot);
}

/** A failed call is a tool error, since clients show the model those and may hide protocol errors. */
export function failureResponse(request: Message, text: string, snapshot: Snapshot): Message {
  if (request.method !== 'tools/call') return errorResponse(request.id, -32603, text);
  return toolResponse(request, { content: [{ type: 'text', text }], isError: true }, snapshot);
}

/** Has the model ask again, as for any slow answer. Undefined unless the request is a search. */
export function pendingResponse(request: Message, snapshot: Snapshot): Message | undefined {
  if (request.method !== 'tools/call' || stringAt(request, 'params', 'name') !== 'search_regulations')
    return undefined;
  const message =
    'A restart of the regulations service has delayed the answer. ' +
    'Call search_regulations again with the same arguments to collect it.';
  const structuredContent = { ...pendingResult('queued'), warnings: [{ code: 'still_working', message }] };
  const text = `Status: pending\n\n## Warnings\n- still_working: ${message}`;
  return toolResponse(request, { content: [{ type: 'text', text }], structuredContent }, snapshot);
}

function toolResponse(request: Message, result: object, snapshot: Snapshot): Message {
  if (claimedVersion(request) !== undefined) return completed(request, result, snapshot);
  return { jsonrpc: '2.0', id: request.id, result };
}

function initializeEraResult(request: Request, snapshot: Snapshot): object | undefined {
  if (request.method === 'ping') return {};
  if (request.method !== 'initialize') return list(request.method, snapshot);
  const { versions, capabilities, serverInfo, instructions } = snapshot;
  const asked = stringAt(request, 'params', 'protocolVersion');
  const protocolVersion = versions.initialize.find((version) => version === asked) ?? versions.initialize[0];
  return { protocolVersion, capabilities, serverInfo, instructions };
}

function discoverEraResult(request: Request, snapshot: Snapshot): object | undefined {
  if (request.method !== 'server/discover') return list(request.method, snapshot);
  const { versions, capabilities, instructions } = snapshot;
  return { supportedVersions: versions.discover, capabilities, instructions };
}

function list(method: string, { tools, prompts, resourceTemplates }: Snapshot): object | undefined {
  switch (method) {
    case 'tools/list':
      return { tools };
    case 'prompts/list':
      return { prompts };
    case 'resources/list':
      return { resources: [] };
    case 'resources/templates/list':
      return { resourceTemplates };
    default:
      return undefined;
  }
}

function completed({ id }: Message, result: object, { serverInfo }: Snapshot): Message {
  const _meta = { 'io.modelcontextprotocol/serverInfo': serverInfo };
  return { jsonrpc: '2.0', id, result: { ...result, resultType: 'complete', _meta } };
}
