// Much of an answer claims nothing about the sources: it orders, advises or declines.
import { ADVICE, AND_NOT, CONTRAST, COVERS_ONLY, REFUSAL, TOPIC } from '../vocabulary/roles.ts';
import type { Span } from './plain/plain.ts';
import type { Phrase, Sentence } from './sentence.ts';
import { textOf } from './spans.ts';

type Role = 'claim' | 'advice' | 'refusal';

/** The role of each phrase. Advice lasts to the end of its sentence, and a refusal takes in the topic before it. */
export function rolesOf({ text, phrases }: Sentence): Role[] {
  const words = phrases.map((phrase) => textOf(text, phrase));
  const only = words.findIndex((phrase) => COVERS_ONLY.test(phrase));
  const refuses = words.map(
    (phrase, i) => REFUSAL.test(phrase.trimStart()) || (only >= 0 && i > only && AND_NOT.test(phrase)),
  );
  const advice = words.findIndex((phrase) => ADVICE.test(phrase));
  return words.map((phrase, i) => {
    if (refuses[i] || (refuses.includes(true, i) && TOPIC.test(phrase))) return 'refusal';
    return advice >= 0 && i >= advice ? 'advice' : 'claim';
  });
}

/** The words of a refusal, without what it goes on to claim: "… do not mention it but it is 15 days". */
export function refusedPart(text: string, phrase: Phrase): Span {
  const words = textOf(text, phrase);
  const cue = Math.max(0, words.search(REFUSAL));
  const turn = words.slice(cue).search(CONTRAST);
  return { start: phrase.start, end: turn < 0 ? phrase.end : phrase.start + cue + turn };
}
