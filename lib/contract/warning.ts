import { z } from 'zod';

export const warningSchema = z.object({
  code: z.enum([
    'still_working',
    'no_sources',
    'truncated',
    'unsupported_figure',
    'figure_from_question',
    'dangling_citation',
    'figures_not_checked',
  ]),
  /** The figure or mark, spelled as in the answer. */
  figure: z.string().optional(),
  message: z.string(),
});

export type Warning = z.infer<typeof warningSchema>;
