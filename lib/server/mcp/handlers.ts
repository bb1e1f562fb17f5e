// The catalogue in MCP's own shapes. Both eras register these, and differ only in the SDK around them.
import { DISPLAY_META_KEY } from '../../contract/display.ts';
import { CARD_URI, cardContents } from '../catalogue/card.ts';
import { prompts, toolsFor } from '../catalogue/offer.ts';
import { sourceResource } from '../catalogue/source-resource.ts';
import { CallError } from '../call-error.ts';
import { OUTCOME_META_KEY } from '../../contract/outcome.ts';
import type { Call } from '../call.ts';
import type { Services } from '../catalogue/services.ts';
import type { Pipeline } from './pipeline.ts';

export const INVALID_PARAMS = -32602;
// SDK v2 sends it as -32602, which 2026-07-28 requires.
const RESOURCE_NOT_FOUND = -32002;
const INTERNAL_ERROR = -32603;
// An application's own codes lie outside JSON-RPC's range, -32768 to -32000. SDK v1 reads -32000 as "connection closed".
const FORBIDDEN = -31403;

/** The methods that pass the pipeline. */
export const CALL_METHODS = new Set(['tools/call', 'resources/read', 'prompts/get']);

interface NamedParams {
  name: string;
  arguments?: unknown;
  _meta?: { progressToken?: string | number; [key: string]: unknown };
}

export type Notify = (notification: {
  method: 'notifications/progress';
  params: { progressToken: string | number; progress: number; message: string };
}) => Promise<void>;

export type Handlers = ReturnType<typeof createHandlers>;

export function createHandlers(pipeline: Pipeline, services: Services) {
  const tools = toolsFor(services.settings);
  return {
    /** `notify` is absent if the client cannot take a stream. */
    async callTool(call: Call, params: NamedParams, notify: Notify | undefined) {
      const tool = tools.find(({ listing }) => listing.name === params.name);
      call.onProgress = progressReporter(params._meta?.progressToken, notify);
      call.wantsDisplay = params._meta?.[DISPLAY_META_KEY] === true || services.card !== undefined;
      try {
        const { structured, text, display } = await pipeline(
          call,
          { method: 'tools/call', name: tool?.listing.name ?? 'unknown' },
          () => tool?.run(params.arguments, call, services) ?? unknown('tool', tools),
        );
        return {
          content: [{ type: 'text' as const, text }],
          structuredContent: structured,
          ...(display && { _meta: { [DISPLAY_META_KEY]: display } }),
        };
      } catch (error) {
        if (!(error instanceof CallError) || (!tool && error.outcome === 'invalid'))
          return asProtocolError(error);
        // Text only: with an output schema, the v1 client throws on any other structuredContent.
        return {
          content: [{ type: 'text' as const, text: error.message }],
          isError: true,
          _meta: { [OUTCOME_META_KEY]: error.outcome },
        };
      }
    },

    async readResource(call: Call, { uri }: { uri: string }) {
      const { name, mimeType } = sourceResource.listing;
      const isCard = uri === CARD_URI;
      const contents = await pipeline(
        call,
        { method: 'resources/read', name: isCard ? 'card' : name },
        async () =>
          isCard && services.card
            ? cardContents(services.card)
            : { uri, mimeType, text: await sourceResource.run(uri, call, services) },
      ).catch((error: unknown) => asProtocolError(error, uri));
      return { contents: [contents], ttlMs: 0, cacheScope: 'private' as const };
    },

    async getPrompt(call: Call, params: NamedParams) {
      const prompt = prompts.find(({ listing }) => listing.name === params.name);
      const text = await pipeline(
        call,
        { method: 'prompts/get', name: prompt?.listing.name ?? 'unknown' },
        () => prompt?.run(params.arguments, call) ?? unknown('prompt', prompts),
      ).catch(asProtocolError);
      return { messages: [{ role: 'user' as const, content: { type: 'text' as const, text } }] };
    },

    /** Audits a call that the protocol refused before any handler saw it. */
    async recordMalformed(call: Call, method: string): Promise<void> {
      await pipeline(call, { method, name: 'unknown' }, () => {
        throw new CallError('invalid', 'The request is malformed.');
      }).catch(() => undefined);
    },
  };
}

function progressReporter(progressToken: string | number | undefined, notify: Notify | undefined) {
  // 0 is a token too.
  if (progressToken === undefined || !notify) return undefined;
  let progress = 0;
  return (message: string): void => {
    const params = { progressToken, progress: ++progress, message };
    // If the client has gone, the wait hears of it by its hang-up.
    notify({ method: 'notifications/progress', params }).catch(() => undefined);
  };
}

function unknown(kind: string, known: { listing: { name: string } }[]): never {
  const names = known.map(({ listing }) => listing.name).join(' or ');
  throw new CallError('invalid', `There is no such ${kind}. Use ${names}.`);
}

/** Both SDKs send a thrown error's `code`, `message` and `data` as the JSON-RPC error. */
function asProtocolError(error: unknown, uri = ''): never {
  if (!(error instanceof CallError)) throw error;
  const codes: Partial<Record<CallError['outcome'], number>> = {
    invalid: INVALID_PARAMS,
    not_found: RESOURCE_NOT_FOUND,
    forbidden: FORBIDDEN,
  };
  // What is no URI is not sent back: it may be a token that was pasted in the wrong place.
  const data = error.outcome === 'not_found' && URL.canParse(uri) ? { uri } : undefined;
  throw Object.assign(new Error(error.message), { code: codes[error.outcome] ?? INTERNAL_ERROR, data });
}
