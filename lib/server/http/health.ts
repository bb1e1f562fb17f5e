import type { Guard } from './context.ts';

export type Readiness = 'ready' | 'stopping' | 'audit_failed' | 'backend_unreachable';

/** Alive. It never asks the backend, so a probe of it cannot restart us for the backend's fault. */
export const healthz: Guard = (ctx) => {
  ctx.body = { status: 'ok' };
};

export function readyz(readiness: () => Promise<Readiness>): Guard {
  return async (ctx) => {
    const status = await readiness();
    ctx.status = status === 'ready' ? 200 : 503;
    ctx.body = { status };
  };
}
