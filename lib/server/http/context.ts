import type Koa from 'koa';
import type { Caller } from '../caller.ts';

/** What the guards learn about a request, for the ones after them. */
export interface State {
  requestId: string;
  /** The client's, as far as trusted proxies tell it. */
  address: string;
  viaTrustedProxy: boolean;
  /** The address that users see, with no slash at its end. */
  publicUrl: string;
  /** Whether the Host is allowed by its name, not merely by `*`. */
  hostNamed: boolean;
  caller: Caller;
}

export type Context = Koa.ParameterizedContext<State>;
export type Guard = (ctx: Context, next: () => Promise<unknown>) => unknown;
