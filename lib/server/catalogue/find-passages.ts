import { passagesSchema } from '../../contract/result.ts';
import { findPassages } from '../backend/look-up.ts';
import { toAnswer } from '../questions/answer.ts';
import { defineTool, type Tool } from './definitions.ts';
import { deliver } from './deliver.ts';
import { searchArguments } from './search-regulations.ts';

export function findPassagesTool(path: string): Tool {
  return defineTool({
    name: 'find_passages',
    title: 'Find passages',
    description:
      'Gives the passages of the regulation library that are closest to a query, and no answer. Quick. ' +
      "Use it for a clause's own words, the rest of an article, or several searches for a list that must be complete. " +
      'Results are not exhaustive.',
    annotations: { readOnlyHint: true, idempotentHint: true, openWorldHint: false },
    input: searchArguments(
      "A topic, a clause's words, or a document and clause, in the library's language",
      'How many passages to give',
    ),
    output: passagesSchema,
    async run({ query, top_k, ignored }, call, services) {
      const { lookUps, backend } = services;
      const asked = { query, topK: top_k };
      call.audit.question = query;
      const reply = await lookUps.run(call, (token) => findPassages(backend, path, asked, call, token));
      const halves = await deliver('passages', toAnswer(reply, asked), ignored, call, services);
      const { status, sources, warnings, notices, record_id, record_url, untrusted_content } =
        halves.structured;
      return {
        ...halves,
        structured: { status, sources, warnings, notices, record_id, record_url, untrusted_content },
      };
    },
  });
}
