import type { Notice } from '../../contract/notice.ts';
import type { Finding } from '../judge/findings.ts';
import type { Linking } from '../link/index.ts';
import type { Reply } from '../reply.ts';

/** What to check, and which outputs to make. Plain data, so that it can cross to a worker. */
export interface Job {
  /** A draft is `reply.answer`, and is never cut. With `passages`, there is no answer. */
  kind: 'answer' | 'passages' | 'draft';
  /** For a draft, its title or nothing. */
  question: string;
  reply: Reply;
  /** The result's budget. */
  maxChars: number;
  /** What the caller knows and the texts do not show. They join the notices of the result and of `whole`. */
  notices?: Notice[];
  wantsDisplay?: boolean;
  wantsWhole?: boolean;
}

/** The whole texts, with all that was seen in them. No finding depends on a result's budget. */
export interface Checked extends Linking {
  findings: Finding[];
}
