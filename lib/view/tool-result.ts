import { type Display, DISPLAY_META_KEY } from '../contract/display.ts';
import { OUTCOME_META_KEY } from '../contract/outcome.ts';

/** What one of our own tools gave, as MCP carries it. */
export interface ToolResult<Structured> {
  content?: { type: string; text?: string }[];
  structuredContent?: Structured;
  isError?: boolean;
  _meta?: Record<string, unknown>;
}

export function displayIn({ _meta }: ToolResult<unknown>): Display | undefined {
  return _meta?.[DISPLAY_META_KEY] as Display | undefined;
}

export function outcomeIn({ _meta }: ToolResult<unknown>): string | undefined {
  const outcome = _meta?.[OUTCOME_META_KEY];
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
