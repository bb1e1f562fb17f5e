import type { Display, DISPLAY_META_KEY } from '../contract/display.ts';
import type { OUTCOME_META_KEY } from '../contract/outcome.ts';

// The view imports only types. These annotations keep the copies equal.
export const DISPLAY_KEY: typeof DISPLAY_META_KEY = 'ai-regulations/display';
const OUTCOME_KEY: typeof OUTCOME_META_KEY = 'ai-regulations/outcome';

/** What one of our own tools gave, as MCP carries it. */
export interface ToolResult<Structured> {
  content?: { type: string; text?: string }[];
  structuredContent?: Structured;
  isError?: boolean;
  _meta?: Record<string, unknown>;
}

export function displayIn({ _meta }: ToolResult<unknown>): Display | undefined {
  return _meta?.[DISPLAY_KEY] as Display | undefined;
}

export function outcomeIn({ _meta }: ToolResult<unknown>): string | undefined {
  const outcome = _meta?.[OUTCOME_KEY];
  return typeof outcome === 'string' ? outcome : undefined;
}

export function textIn({ content = [] }: ToolResult<unknown>): string {
  return content.map(({ text }) => text ?? '').join('\n');
}

/** What one call of `read_source` gives. */
export interface TextPage {
  text: string;
  next_offset?: number;
}

export async function joinPages(readPage: (offset: number) => Promise<TextPage>): Promise<string> {
  let whole = '';
  for (let offset: number | undefined = 0; offset !== undefined;) {
    const page: TextPage = await readPage(offset);
    whole += page.text;
    offset = page.next_offset;
  }
  return whole;
}
