import type { CommandTable } from './dispatch.ts';

/** What runs on a user's PC. */
export const clientCommands: CommandTable = {
  ask: { summary: 'Ask a question from the terminal', load: () => import('./ask.ts') },
  connect: { summary: "Bridge a client's stdio to a sidecar", load: () => import('./connect.ts') },
  login: { summary: 'Sign in, and save the token on this PC', load: () => import('./login.ts') },
  logout: { summary: 'Forget a saved sign-in', load: () => import('./logout.ts') },
  init: { summary: "Add the search to a client's config", load: () => import('./init.ts') },
};
