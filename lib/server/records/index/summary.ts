// What the index keeps of a record: enough to list it, to search it, and to tell which URIs it may hold.
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import {
  type AnswerRecord,
  type ListedVerdict,
  RECORD_KINDS,
  type RecordKind,
} from '../../../contract/record.ts';
import { answerUriOf } from '../../../evidence/index.ts';

export const summarySchema = z.object({
  kind: z.enum(RECORD_KINDS),
  question: z.string(),
  asker: z.object({ user: z.string(), username: z.string().optional(), issuer: z.string().optional() }),
  verdicts: z.record(z.string(), z.number()),
  /** The question, folded. */
  words: z.string(),
  /** Each document's title and id, folded. */
  titles: z.array(z.string()),
  uris: z.array(z.number()),
});

export type Summary = z.infer<typeof summarySchema>;

export interface Filter {
  q?: string;
  verdict?: ListedVerdict;
  kind?: RecordKind;
}

export function summaryOf(record: AnswerRecord): Summary {
  const { kind = 'answer', question, sources, display } = record;
  const { user, username, issuer } = record.asked_by;
  const { linked = 0, ...others } = display.counts;
  const titles = sources.map(({ doc_title = '', doc_id = '' }) => `${fold(doc_title)}\n${fold(doc_id)}`);
  return {
    kind,
    question,
    asker: { user, username, issuer },
    verdicts: { [display.v === 1 ? 'closest' : 'linked']: linked, ...others },
    words: fold(question),
    titles: [...new Set(titles)],
    uris: [answerUriOf(record.answer_sha256), ...sources.map(({ uri }) => uri)].map(keyOf),
  };
}

/** The end of a URI as a small number. Two may share one, so the record has the last word. */
export function keyOf(uri: string): number {
  return parseInt(uri.slice(-7), 16) | 0;
}

/** Undefined if it lets everything pass. Each word of `q` must stand in the question, or in a source's title or id. */
export function testOf({ q = '', verdict, kind }: Filter): ((summary: Summary) => boolean) | undefined {
  const typed = q.match(/\S+/g) ?? [];
  if (typed.length === 0 && !verdict && !kind) return undefined;
  const sought = [...new Set(typed.map(fold))].filter(Boolean);
  const hasWords = ({ question, words, titles }: Summary): boolean =>
    sought.length > 0
      ? sought.every((word) => holds(words, word) || titles.some((title) => holds(title, word)))
      : typed.every((sign) => question.includes(sign));
  return (summary) =>
    (!kind || summary.kind === kind) && (!verdict || Boolean(summary.verdicts[verdict])) && hasWords(summary);
}

/** A number is matched whole, so that 7258 does not find GB/T 17258. */
function holds(text: string, word: string): boolean {
  const splitsNumber = (at: number) => at > 0 && /^\d\d/.test(text.slice(at - 1, at + 1));
  for (let at = text.indexOf(word); at !== -1; at = text.indexOf(word, at + 1))
    if (!splitsNumber(at) && !splitsNumber(at + word.length)) return true;
  return false;
}

/** Without letter case, width, spaces or punctuation, so that `gb7258` finds GB 7258—2017. Two numbers stay apart. */
function fold(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/(?:(?!(?<=\d)\.\d)[\s\p{P}\p{Cf}\p{Cc}−])+/gu, ' ')
    .replace(/(?<!\d) | (?!\d)/g, '')
    .replaceAll('gbt', 'gb');
}

/** Returns a function that has summaries share their titles, askers and counts, to save memory. */
export function createSharing(): (summary: Summary) => Summary {
  const known = new LRUCache<string, {}>({ max: 20_000 });
  function shared<T extends {}>(value: T, key: string): T {
    if (!known.has(key)) known.set(key, value);
    return known.get(key) as T;
  }
  return ({ kind, question, asker, verdicts, words, titles, uris }) => ({
    kind,
    question,
    // A folded title has no braces, so it is never taken for one of these.
    asker: shared(asker, JSON.stringify(asker)),
    verdicts: shared(verdicts, JSON.stringify(verdicts)),
    words,
    titles: titles.map((title) => shared(title, title)),
    // A copy has no room to grow.
    uris: uris.slice(),
  });
}
