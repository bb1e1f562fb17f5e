import { z } from 'zod';
import { quote } from '../../evidence/index.ts';
import { questionArgument } from './arguments.ts';
import { definePrompt } from './definitions.ts';

const STEPS = `Answer the question below from the regulation library only, in the language of the question.
1. Call search_regulations. While its status is "pending", call it again with the same arguments.
2. Cite each statement by source number, and list the sources with title, clause and page.
3. Copy figures exactly. If a passage was cut where it matters, read it with read_source.
4. Check your text with check_draft, and correct each statement that differs. Compare each "reworded" one with its passage; it is no warning.
5. Pass on every warning, and the record's link if there is one. If the sources do not answer the question, say so, and add nothing from memory.`;

export const groundedAnswer = definePrompt({
  name: 'grounded_answer',
  title: 'Answer with citations',
  description: 'Answers a question from the regulation library only, with citations and warnings.',
  input: z.object({ question: questionArgument('question', 'The question, in Chinese or English') }),
  run({ question }, { audit }) {
    audit.question = question;
    return `${STEPS}\n\nQuestion:\n${quote(question)}`;
  },
});
