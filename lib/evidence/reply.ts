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

const CODE = /```[^`]{0,5000}```|`<[^`<>]{1,40}>`/;
const CODE_OR_TAG = new RegExp(`(${CODE.source})|${REASONING_TAG.source}`, 'gi');

// A mark may follow the stop.
const SENTENCE_END = /(?:[。！？.!?\n]|[。.]\[\d{1,3}\])\s*$/;

/**
 * The answer less the model's reasoning, which stands at its start, or as a closed block between or after sentences.
 * A tag anywhere else is one that the answer speaks of.
 */
export function withoutReasoning(answer: string): string {
  const tags = tagsIn(answer);
  const endsSentence = (at: number) => SENTENCE_END.test(answer.slice(Math.max(0, at - 40), at));
  const next = (at: number) => answer.slice(at, at + 4).replaceAll('\r', '');
  let [kept, from] = ['', 0];
  for (const tag of tags) {
    if (tag.start < from) continue;
    const isFirst = kept === '' && tag.start - from < 100 && answer.slice(from, tag.start).trim() === '';
    const closing = tag.closedBy ?? (isFirst ? tags.findLast(({ closes }) => closes) : undefined);
    if (tag.closes) {
      // Many chat templates put the opening tag in the prompt, so all before a lone closing tag is reasoning.
      const endsOpening =
        tag === tags[0] &&
        (endsSentence(tag.start) ? !next(tag.end).startsWith(' ') : next(tag.end).startsWith('\n\n'));
      if (isFirst || endsOpening) from = tag.end;
    } else if (isFirst) from = closing && closing.start > tag.start ? closing.end : answer.length;
    else if (
      closing &&
      endsSentence(tag.start) &&
      (endsSentence(closing.start) || /^ *(?:\n|$)/.test(next(closing.end)))
    ) {
      kept += answer.slice(from, tag.start);
      from = closing.end;
    }
  }
  return from === 0 ? answer : (kept + answer.slice(from)).trim();
}

interface Tag {
  start: number;
  end: number;
  closes: boolean;
  closedBy?: Tag;
}

/** Not those in code, which the answer speaks of. */
function tagsIn(answer: string): Tag[] {
  const open: Tag[] = [];
  return [...answer.matchAll(CODE_OR_TAG)].flatMap(({ 0: found, 1: code, 2: closes, index }) => {
    const tag = { start: index, end: index + found.length, closes: closes !== undefined };
    if (code) return [];
    if (closes) Object.assign(open.pop() ?? {}, { closedBy: tag });
    else open.push(tag);
    return tag;
  });
}

/** Whether the model said nothing, or only reasoned. Asking again may give an answer. */
export function hasNoAnswer({ answer }: Reply): boolean {
  return !/[^\s\p{Cc}\p{Cf}]/u.test(withoutReasoning(answer));
}
