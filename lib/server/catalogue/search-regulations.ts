import { z } from 'zod';
import { examine } from '../../evidence/result/examine.ts';
import { resultMarkdown } from '../../evidence/result/markdown.ts';
import { reshape } from '../../evidence/result/reshape.ts';
import { pendingResult, resultSchema, type SearchResult } from '../../contract/result.ts';
import { integerArgument, questionArgument } from './arguments.ts';
import { type Context, defineTool } from './definitions.ts';

export const searchArguments = z.object({
  query: questionArgument('query', 'One complete question, in Chinese or English'),
  top_k: integerArgument('top_k', {
    min: 1,
    max: 20,
    fallback: 5,
    description: 'How many passages to draw on',
  }),
});

export const searchRegulations = defineTool({
  name: 'search_regulations',
  title: 'Search regulations',
  description:
    "Answers a question from the company's library of automotive regulations and standards, with numbered sources. " +
    'Use it for requirements, limits, deadlines and penalties. Takes Chinese or English. ' +
    'It is slow: if status is "pending", call again with the same arguments.',
  annotations: { readOnlyHint: true, idempotentHint: true, openWorldHint: false },
  input: searchArguments,
  output: resultSchema,
  async run({ query, top_k }, context) {
    const { audit } = context;
    audit.question = query;
    const result = await search(query, top_k, context);
    audit.outcome = result.status;
    audit.sources = result.sources;
    audit.warnings = [...new Set(result.warnings.map(({ code }) => code))];
    return { structured: result, text: resultMarkdown(result) };
  },
});

async function search(query: string, topK: number, context: Context): Promise<SearchResult> {
  const { caller, requestId, traceparent, signal, onProgress } = context;
  const reply = await context.scheduler.ask({
    query,
    topK,
    caller,
    requestId,
    traceparent,
    signal,
    onProgress,
  });
  if (typeof reply === 'string') return pendingResult(reply);
  const { result, wholeTexts } = reshape(examine(query, reply), context.maxChars);
  context.citations.put(caller.id, wholeTexts);
  return result;
}
