import { stringAt, type Message } from './json-rpc.ts';

const NAMED_BY = new Map([
  ['tools/call', 'name'],
  ['prompts/get', 'name'],
  ['resources/read', 'uri'],
]);

/** From 2026-07-28 on, each message names its protocol version. Before, `initialize` settles it. */
export function claimedVersion(message: Message): string | undefined {
  return stringAt(message, 'params', '_meta', 'io.modelcontextprotocol/protocolVersion');
}

/** What HTTP carries in headers and stdio only in the message. */
export function protocolHeaders(message: Message, negotiated: string | undefined): Record<string, string> {
  const version = claimedVersion(message);
  if (version === undefined || message.method === undefined) {
    return negotiated && message.method !== 'initialize'
      ? { 'MCP-Protocol-Version': encode(negotiated) }
      : {};
  }
  const field = NAMED_BY.get(message.method);
  const name = field && stringAt(message, 'params', field);
  return {
    'MCP-Protocol-Version': encode(version),
    'Mcp-Method': encode(message.method),
    ...(name !== undefined && { 'Mcp-Name': encode(name) }),
  };
}

/** The specification's escape for a value that a header cannot hold as it is. */
function encode(value: string): string {
  const plain = /^[ -~]+$/.test(value) && value === value.trim() && !/^=\?base64\?.*\?=$/.test(value);
  return plain ? value : `=?base64?${Buffer.from(value).toString('base64')}?=`;
}
