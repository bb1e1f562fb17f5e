import { examine } from '../../../lib/evidence/index.ts';
import { parseReply } from '../../../lib/server/backend/reply.ts';

export function examined(answer, sources, maxChars = 12_000, envelope = {}, question = '问题') {
  const reply = parseReply(Buffer.from(JSON.stringify({ answer, sources, ...envelope })));
  return examine({ kind: 'answer', question, reply, maxChars, wantsWhole: true });
}

export const resultOf = (answer, sources, budget?: number) => examined(answer, sources, budget).result;

export const codesOf = (items) => items.map(({ code }) => code);

export const filler = (sentences) => '其他事项依照有关规定办理。'.repeat(sentences);
