import { SERVER_NAME, VERSION } from '../../product.ts';
import type { Settings } from '../config/settings.ts';
import { CARD_CAPABILITY, CARD_TOOL_META } from './card.ts';
import { checkDraftTool } from './check-draft.ts';
import type { Prompt, Tool } from './definitions.ts';
import { findPassagesTool } from './find-passages.ts';
import { groundedAnswer } from './grounded-answer.ts';
import { instructionsFor } from './instructions.ts';
import { listDocumentsTool } from './list-documents.ts';
import { readSource } from './read-source.ts';
import { searchRegulations } from './search-regulations.ts';
import { sourceResource } from './source-resource.ts';

export const prompts: Prompt[] = [groundedAnswer];

export function toolsFor(settings: Partial<Settings>): Tool[] {
  const { BACKEND_SEARCH_PATH: searchPath, BACKEND_DOCUMENTS_PATH: documentsPath } = settings;
  return [
    searchRegulations,
    readSource,
    checkDraftTool,
    ...(searchPath ? [findPassagesTool(searchPath)] : []),
    ...(documentsPath ? [listDocumentsTool(documentsPath)] : []),
  ];
}

/** Everything that a client learns without calling. It is the same for every caller, and in both eras. */
export function offerFor(settings: Partial<Settings>) {
  // With no sessions we cannot tell which clients draw a card, so all are told.
  const card = settings.EVIDENCE_CARD;
  return {
    serverInfo: { name: SERVER_NAME, title: 'Automotive regulations', version: VERSION },
    capabilities: { tools: {}, resources: {}, prompts: {}, ...(card && { extensions: CARD_CAPABILITY }) },
    instructions: instructionsFor(settings),
    tools: toolsFor(settings).map((tool) =>
      card && tool === searchRegulations ? { ...tool.listing, _meta: CARD_TOOL_META } : tool.listing,
    ),
    resourceTemplates: [sourceResource.listing],
    prompts: prompts.map(({ listing }) => listing),
  };
}

export type Offer = ReturnType<typeof offerFor>;

/** With the default settings. */
export const offer = offerFor({});
