import { z } from 'zod';
import { resultMarkdown } from '../../evidence/index.ts';
import { pendingResult, resultSchema, type SearchResult } from '../../contract/result.ts';
import { integerArgument, questionArgument } from './arguments.ts';
import type { VerdictCounts } from '../../contract/statement.ts';
import { ask } from '../backend/ask.ts';
import { auditedFindings } from './audited-findings.ts';
import { defineTool } from './definitions.ts';
import { deliver, withRecord } from './deliver.ts';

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
    'Use it for requirements, limits, deadlines and penalties. ' +
    "It has no memory, so each question must stand alone. Ask about one regulation at a time, in the library's language. " +
    'Results are not exhaustive. ' +
    'It is slow: if status is "pending", call again with the same arguments.',
  annotations: { readOnlyHint: true, idempotentHint: true, openWorldHint: false },
  input: searchArguments,
  output: resultSchema,
  async run({ query, top_k, ignored }, call, services) {
    const { audit } = call;
    const { scheduler, backend } = services;
    audit.question = query;
    const asked = { query, topK: top_k };
    const answer = await scheduler.run(call, asked, (token) => ask(backend, asked, call, token));
    if (typeof answer === 'string') return halves(pendingResult(answer));

    const delivery = await deliver(answer, call, services);
    audit.record = delivery.record;
    return {
      ...halves(withRecord(delivery, call, services), delivery.verdicts),
      display: call.wantsDisplay ? delivery.display : undefined,
    };

    function halves(result: SearchResult, verdicts?: VerdictCounts) {
      const structured =
        ignored.length > 0 ? { ...result, notices: [...(result.notices ?? []), ...ignored] } : result;
      Object.assign(
        audit,
        { outcome: result.status, sources: result.sources },
        auditedFindings(structured, verdicts),
      );
      return { structured, text: resultMarkdown(structured) };
    }
  },
});
