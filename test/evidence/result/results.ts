import { examine } from '../../../lib/evidence/result/examine.ts';
import { reshape } from '../../../lib/evidence/result/reshape.ts';
import { parseReply } from '../../../lib/server/backend/reply.ts';

export const examined = (answer, sources, envelope = {}) =>
  examine('问题', parseReply(Buffer.from(JSON.stringify({ answer, sources, ...envelope }))));

export const resultOf = (answer, sources, budget = 12_000) =>
  reshape(examined(answer, sources), budget).result;

export const codesOf = (items) => items.map(({ code }) => code);

export const filler = (sentences) => '其他事项依照有关规定办理。'.repeat(sentences);
