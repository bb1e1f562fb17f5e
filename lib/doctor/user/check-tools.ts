import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { SidecarFailure } from '../../client/link/failure.ts';
import { linkTransport } from '../../client/link/link-transport.ts';
import { Link } from '../../client/link/link.ts';
import type { Route } from '../../client/link/route.ts';
import { fixedToken } from '../../client/link/token-source.ts';
import { errorMessage } from '../../errors.ts';
import { PACKAGE_NAME, VERSION } from '../../product.ts';
import { type Finding, verdicts } from '../finding.ts';
import { DEADLINE_MS } from './ping.ts';

const { pass, fail } = verdicts('tools');

const OTHER_SERVER = 'Check the URL: it may be that of another MCP server.';

/** Shakes hands and lists the tools, through the SDK's client. */
export async function checkTools(route: Route, token: string | undefined): Promise<Finding> {
  const client = new Client({ name: PACKAGE_NAME, version: VERSION });
  const options = { timeout: DEADLINE_MS };
  try {
    await client.connect(linkTransport(new Link(route, fixedToken(token))), options);
    const names = (await client.listTools({}, options)).tools.map(({ name }) => name);
    return names.includes('search_regulations')
      ? pass(`It offers ${names.join(', ')}.`)
      : fail('The server does not offer search_regulations.', OTHER_SERVER);
  } catch (error) {
    if (error instanceof SidecarFailure) return fail(error.message);
    return fail(`The tools could not be listed: ${errorMessage(error)}`, OTHER_SERVER);
  } finally {
    await client.close();
  }
}
