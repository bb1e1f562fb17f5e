// What evidence works on. It knows no backend: whoever has an answer and its sources puts them in this shape.

export interface ReplySource {
  id?: string;
  title?: string;
  score?: number;
  /** Of a passage that was given out before, and so has one already. */
  uri?: string;
  /** The whole passage; empty if the backend sent none. */
  text: string;
  /** The backend's other fields, less its nulls. */
  fields: [name: string, value: unknown][];
}

export interface Reply {
  /** As the model wrote it, reasoning and all. */
  answer: string;
  /** The model was stopped before it had finished. */
  incomplete?: boolean;
  /** The backend cut the passages before the model read them. */
  contextTruncated?: boolean;
  sources: ReplySource[];
}

// The group holds the slash of a closing tag.
const REASONING_TAG =
  /(?:<|&lt;|◁|\[(?=\/?think\])) ?(\/)? ?(?:\w{1,8}:)?(?:think|thinking|thought|reasoning)(?:\s[^<>]{0,80})?(?:>|&gt;|▷|\])/gi;

/** The answer less the model's reasoning. An answer that has none comes back unchanged. */
export function withoutReasoning(answer: string): string {
  let kept = '';
  let from = 0;
  let reasoning = false;
  for (const { 0: tag, 1: closes, index } of answer.matchAll(REASONING_TAG)) {
    // A tag between backticks is one that the answer speaks of.
    if (answer[index - 1] === '`' && answer[index + tag.length] === '`') continue;
    // Many chat templates put the opening tag in the prompt, so all before a lone closing tag is reasoning.
    if (!reasoning) kept = closes ? '' : kept + answer.slice(from, index);
    reasoning = !closes;
    from = index + tag.length;
  }
  return from === 0 ? answer : (reasoning ? kept : kept + answer.slice(from)).trim();
}

/** Whether the model said nothing, or only reasoned. Asking again may give an answer. */
export function hasNoAnswer({ answer }: Reply): boolean {
  return !/[^\s\p{Cc}\p{Cf}]/u.test(withoutReasoning(answer));
}
