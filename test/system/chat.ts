import { join } from 'node:path';
import { buildSync } from 'esbuild';
import type { Page } from 'playwright-core';

let script: string | undefined;

/** Frames a card in a page. `tell` calls a method of the host bridge, and `callTool` serves the card's own calls. */
export async function showCard(
  page: Page,
  html: string,
  { callTool, capabilities = {}, hostContext = {} }: any = {},
) {
  script ??= buildSync({
    entryPoints: [join(import.meta.dirname, 'card-host.ts')],
    bundle: true,
    write: false,
  }).outputFiles[0].text;
  if (callTool) await page.exposeFunction('callTool', callTool);
  await page.addScriptTag({ content: script });
  await page.evaluate((options) => (window as any).showCard(options), { html, capabilities, hostContext });
  const tell = (method, params) =>
    page.evaluate(([method, params]) => (window as any).bridge[method](params), [method, params]);
  return { card: page.frameLocator('iframe'), tell };
}
