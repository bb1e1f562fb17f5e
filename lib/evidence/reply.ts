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

// A mark may follow the stop.
const SENTENCE_END = /(?:[。！？.!?\n]|[。.]\[\d{1,3}\])\s*$/;

/**
 * The answer less the model's reasoning, which stands at its start, or as a closed block between or after sentences.
 * A tag anywhere else is one that the answer speaks of.
 */
export function withoutReasoning(answer: string): string {
  const tags = [...answer.matchAll(REASONING_TAG)].filter(
    ({ 0: tag, index }) => answer[index - 1] !== '`' || answer[index + tag.length] !== '`',
  );
  const lastClosing = tags.findLast(([, closes]) => closes)?.index ?? -1;
  let [kept, from, inBlock] = ['', 0, false];
  for (const [i, { 0: tag, 1: closes, index }] of tags.entries()) {
    const before = answer.slice(Math.max(from, index - 40), index);
    const follows = index - from < 40 && before.trim() === '';
    const isBetween = follows || SENTENCE_END.test(before);
    const endsLine = /^ *\r?\n/.test(answer.slice(index + tag.length, index + tag.length + 9));
    // Many chat templates put the opening tag in the prompt, so all before a lone closing tag is reasoning.
    const endsOpening = kept === '' && (i === 0 || from > 0) && (isBetween || endsLine);
    const opens = isBetween && (index < lastClosing || (kept === '' && follows));
    if (!inBlock && !(closes ? endsOpening : opens)) continue;
    if (!inBlock && !closes) kept += follows ? '' : answer.slice(from, index);
    // A block within a block ends with the last of the closing tags.
    inBlock =
      !closes || (inBlock && tags[i - 2]?.[1] === undefined && i > 1 && tags[i + 1]?.[1] !== undefined);
    from = index + tag.length;
  }
  return from === 0 ? answer : (inBlock ? kept : kept + answer.slice(from)).trim();
}

/** Whether the model said nothing, or only reasoned. Asking again may give an answer. */
export function hasNoAnswer({ answer }: Reply): boolean {
  return !/[^\s\p{Cc}\p{Cf}]/u.test(withoutReasoning(answer));
}
