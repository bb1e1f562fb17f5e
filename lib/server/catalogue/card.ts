// The evidence card of MCP Apps (2026-01-26): one HTML document that a host shows beside a tool's result.
import { readFileSync } from 'node:fs';
import { SERVER_NAME } from '../../product.ts';

export const CARD_URI = `ui://${SERVER_NAME}/evidence.html`;
const CARD_MIME_TYPE = 'text/html;profile=mcp-app';

export const CARD_CAPABILITY = { 'io.modelcontextprotocol/ui': { mimeTypes: [CARD_MIME_TYPE] } };

/** Older hosts read only the second key. */
export const CARD_TOOL_META = { ui: { resourceUri: CARD_URI }, 'ui/resourceUri': CARD_URI };

export function readCard(): string {
  // By way of the package's root, so that it is the same file from lib/ and from dist/.
  return readFileSync(new URL('../../../dist/view/card.html', import.meta.url), 'utf8');
}

/** It declares no `csp`, so the host closes the network to it. */
export function cardContents(html: string) {
  return { uri: CARD_URI, mimeType: CARD_MIME_TYPE, text: html, _meta: { ui: { prefersBorder: true } } };
}
