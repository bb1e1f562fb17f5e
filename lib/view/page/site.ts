import type { PageConfig } from './config.ts';

export const config = JSON.parse(document.documentElement.dataset.config ?? '') as PageConfig;

const root = new URL(`./${config.root}`, location.href);

/** Where this browser reaches `path` on the sidecar. */
export function address(path: string): string {
  return new URL(path, root).href;
}

/** The same, for a client or a colleague. Without PUBLIC_URL only the browser knows it: a proxy may stand between. */
export function publicAddress(path: string): string {
  return config.publicUrl ? `${config.publicUrl}/${path}` : address(path);
}
