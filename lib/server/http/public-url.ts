import type { Guard } from './context.ts';

/** Finds the address that users see, for links that we hand out. It follows the Host guard, which it relies on. */
export function findPublicUrl(setting: string | undefined): Guard {
  return (ctx, next) => {
    const { viaTrustedProxy } = ctx.state;
    const forwarded = viaTrustedProxy
      ? ctx.get('X-Forwarded-Proto').split(',')[0]?.trim().toLowerCase()
      : undefined;
    const scheme = forwarded === 'http' || forwarded === 'https' ? forwarded : ctx.protocol;
    ctx.state.publicUrl = setting ?? `${scheme}://${ctx.get('Host')}`;
    return next();
  };
}
