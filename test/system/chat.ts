import { join } from 'node:path';
import { buildSync } from 'esbuild';
import type { Page } from 'playwright-core';
import { DISPLAY_META_KEY } from '../../lib/contract/display.ts';
import { readCard } from '../../lib/server/catalogue/card.ts';

let script: string | undefined;

/**
 * Frames a card in a page, in place of the one before. `tell` calls a method of the host bridge. The card's own calls
 * go to the function that the page exposes as `callTool`.
 */
export async function showCard(page: Page, { html = readCard(), capabilities = {}, hostContext = {} } = {}) {
  script ??= buildSync({
    entryPoints: [join(import.meta.dirname, 'card-host.ts')],
    bundle: true,
    minify: true,
    write: false,
  }).outputFiles[0].text;
  if (!(await page.evaluate(() => 'showCard' in window))) await page.addScriptTag({ content: script });
  await page.evaluate((options) => (window as any).showCard(options), { html, capabilities, hostContext });
  const tell = (method, params) =>
    page.evaluate(([method, params]) => (window as any).bridge[method](params), [method, params]);
  return { card: page.frameLocator('iframe'), tell };
}

export const asToolResult = ({ result, display }: any) => ({
  content: [],
  structuredContent: result,
  _meta: { [DISPLAY_META_KEY]: display },
});
