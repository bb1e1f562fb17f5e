import { Link } from '../../client/link/link.ts';
import type { Route } from '../../client/link/route.ts';
import { inSession, toolsOf } from '../../client/link/session.ts';
import { fixedToken } from '../../client/link/token-source.ts';
import { errorMessage } from '../../errors.ts';
import { type Finding, verdicts } from '../finding.ts';

const { pass, fail } = verdicts('tools');

/** Shakes hands and lists the tools, through the SDK's client. */
export function checkTools(route: Route, token: string | undefined): Promise<Finding> {
  return inSession(new Link(route, fixedToken(token)), toolsOf).then(
    (names) =>
      names.includes('search_regulations')
        ? pass(`It offers ${names.join(', ')}.`)
        : fail(
            'The server does not offer search_regulations.',
            'Check the URL: it may be that of another MCP server.',
          ),
    (error: unknown) => fail(errorMessage(error)),
  );
}
