// The page's requests. Addresses are relative, so that they work behind a proxy's path prefix.

/** A refusal, with the sidecar's `error` code where it sent one. */
export class Refusal extends Error {
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

export async function logIn(username, password) {
  const reply = await post('login', { username, password });
  if (typeof reply.access_token !== 'string') throw new Refusal('not_the_sidecar', 'no token');
  return reply.access_token;
}

/** Resolves if the sidecar takes the token. It costs the backend nothing. */
export async function checkToken(token) {
  await request('tools/list', {}, { token });
}

/** Asks again for as long as the answer is pending; the sidecar joins each call to the running question. */
export async function search(query, call, onPending) {
  for (;;) {
    const result = await callTool('search_regulations', { query }, call);
    if (result.status !== 'pending') return result;
    onPending();
    await new Promise((resolve) => setTimeout(resolve, 500));
  }
}

export async function readWhole(uri, call) {
  let whole = '';
  for (let offset = 0; offset !== undefined;) {
    const page = await callTool('read_source', { uri, offset }, call);
    whole += page.text;
    offset = page.next_offset;
  }
  return whole;
}

async function callTool(name, args, call) {
  const result = await request('tools/call', { name, arguments: args }, call);
  if (result.isError) throw new Refusal('tool_error', result.content.map(({ text }) => text).join('\n'));
  return result.structuredContent;
}

// The sidecar keeps no sessions, so there is no handshake to make first.
async function request(method, params, { token, signal }) {
  const headers = {
    'MCP-Protocol-Version': '2025-06-18',
    ...(token && { Authorization: `Bearer ${token}` }),
  };
  const { result } = await post('mcp/', { jsonrpc: '2.0', id: 1, method, params }, headers, signal);
  if (!result) throw new Refusal('not_the_sidecar', 'no result');
  return result;
}

async function post(path, body, headers, signal) {
  const response = await fetch(path, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json', Accept: 'application/json', ...headers },
    body: JSON.stringify(body),
    redirect: 'error',
    signal,
  }).catch((error) => {
    throw new Refusal('unreachable', error.message);
  });
  const reply = await response.json().catch(() => undefined);
  if (reply?.error?.message) throw new Refusal('protocol_error', reply.error.message);
  if (reply?.error_description) throw new Refusal(reply.error, reply.error_description);
  if (!reply || !response.ok) throw new Refusal('not_the_sidecar', `HTTP ${response.status}`);
  return reply;
}
