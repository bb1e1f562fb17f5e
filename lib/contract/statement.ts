import { z } from 'zod';

/**
 * `linked`: the provision's own words. `reworded`: the closest provision, in other words, with no conflict seen.
 * Neither means that the statement is right.
 */
export type Verdict = 'linked' | 'reworded' | 'differs' | 'not_found' | 'not_checked';

export type VerdictCounts = Record<Verdict, number>;

export type Problem = 'figure' | 'mark' | 'direction' | 'polarity' | 'party' | 'quotation' | 'document';

const offset = z.int().min(0);

export const markSchema = z.object({ start: offset, end: offset, sources: z.array(z.int().min(1)) });

// Verdicts and problems are open strings, so that a later release can add one.
export const statementSchema = z.object({
  /** In the answer, in UTF-16 units. Absent for a statement past the cut of a long answer. */
  start: offset.optional(),
  end: offset.optional(),
  verdict: z
    .string()
    .describe(
      "linked (the source's own words), reworded (compare the two), differs, not_found or not_checked",
    ),
  problem: z.string().optional(),
  /** With `reworded`, `differs` and `not_found`, since models cannot count offsets. */
  text: z.string().optional(),
  /** With `differs`: what the source says instead. */
  message: z.string().optional(),
  /** With `reworded`: exact parts of the statement that the provision lacks. */
  added: z.array(z.string()).optional(),
  /** With `reworded`: exact parts of the passage that the statement lacks. */
  left_out: z.array(z.string()).optional(),
  evidence: z.array(z.object({ source: z.int().min(1), quote: z.string() })),
});

export type Mark = z.infer<typeof markSchema>;

export type Statement = Omit<z.infer<typeof statementSchema>, 'verdict' | 'problem'> & {
  verdict: Verdict;
  problem?: Problem;
};
