import type { DraftResult } from '../../contract/draft.ts';
import type { ReplySource } from '../reply.ts';
import { type Examined, examineText } from './examine.ts';
import type { WholeText } from './reshape.ts';
import { listStatements, uncut } from './statements.ts';
import { warningsOf } from './warnings.ts';

export interface CheckedDraft {
  result: DraftResult;
  examined: Examined;
}

/** Runs an answer's checks on a draft, in which `[n]` means the nth of `passages`. */
export function checkDraft(draft: string, passages: WholeText[], maxChars: number): CheckedDraft {
  const examined = examineText('', draft, passages.map(sourceOf));
  const { statements, omitted } = listStatements(examined, uncut(examined), maxChars);
  return {
    result: {
      statements,
      ...(omitted && { statements_omitted: omitted }),
      warnings: warningsOf(examined),
      notices: examined.notices,
    },
    examined,
  };
}

function sourceOf({ text, doc_id, doc_title, clause, page, status }: WholeText): ReplySource {
  // The checks know a bare clause number only when it stands alone.
  const [clause_number, ...title] = clause?.split(', ') ?? [];
  const fields = Object.entries({ clause_number, section_title: title.join(', '), page, status });
  return { id: doc_id, title: doc_title, text, fields: fields.filter(([, value]) => value) };
}
