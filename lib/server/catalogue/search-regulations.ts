import { z } from 'zod';
import { pendingResult, resultSchema } from '../../contract/result.ts';
import { ask } from '../backend/ask.ts';
import { integerArgument, questionArgument } from './arguments.ts';
import { defineTool } from './definitions.ts';
import { deliver, halvesOf } from './deliver.ts';

export function searchArguments(query: string, topK: string) {
  return z.object({
    query: questionArgument('query', query),
    top_k: integerArgument('top_k', { min: 1, max: 20, fallback: 5, description: topK }),
  });
}

export const searchRegulations = defineTool({
  name: 'search_regulations',
  title: 'Search regulations',
  description:
    "Answers a question from the company's library of automotive regulations and standards, with numbered sources. " +
    'Use it for requirements, limits, deadlines and penalties. ' +
    "It has no memory, so each question must stand alone. Ask about one regulation at a time, in the library's language. " +
    'Results are not exhaustive. ' +
    'It is slow: if status is "pending", call again with the same arguments.',
  annotations: { readOnlyHint: true, idempotentHint: true, openWorldHint: false },
  input: searchArguments('One complete question, in Chinese or English', 'How many passages to draw on'),
  output: resultSchema,
  async run({ query, top_k, ignored }, call, services) {
    const { scheduler, backend } = services;
    const asked = { query, topK: top_k };
    call.audit.question = query;
    const answer = await scheduler.run(call, asked, (token) => ask(backend, asked, call, token));
    if (typeof answer === 'string') return halvesOf(pendingResult(answer), ignored, call);
    return deliver('answer', answer, ignored, call, services);
  },
});
