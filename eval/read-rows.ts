import { z } from 'zod';
import { UsageError } from '../lib/errors.ts';
import { readLines } from './read-text.ts';

const named = z.object({ id: z.union([z.string(), z.number()]).nullish() });
const label = z.string().trim().toLowerCase().min(1);
const withSources = named.extend({
  query: z.string().nullish(),
  sources: z.array(z.looseObject({ text: z.string(), doc_title: z.string().nullish() })),
});

interface Shape<T> {
  schema: z.ZodType<T>;
  example: string;
}

/** For the figure warnings alone. */
export const LABELLED = {
  schema: named.extend({
    question: z.string().nullish(),
    passages: z.array(z.string()),
    answer: z.string(),
    label,
  }),
  example: '{"question": "…", "passages": ["…"], "answer": "…", "label": "clean"}',
};

export const ANSWERS = {
  schema: withSources.extend({ answer: z.string(), label: label.nullish() }),
  example: '{"query": "…", "sources": [{"text": "…"}], "answer": "…", "label": "supported"}',
};

export const CLAIMS = {
  schema: withSources
    .extend({
      style: z.string().nullish(),
      answer: z.string(),
      claims: z.array(
        z.object({
          text: z.string().min(1),
          label: label.pipe(z.enum(['right', 'wrong', 'own'])),
          kind: z.string().optional(),
          wrong: z.string().optional(),
          source: z.int().min(1).optional(),
          phrase: z.string().optional(),
        }),
      ),
    })
    .refine(({ answer, claims }) => claims.every(({ text }) => answer.includes(text)), {
      path: ['claims'],
      error: 'a text is not in "answer"',
    }),
  example:
    '{"style": "memo", "sources": [{"text": "…"}], "answer": "…", "claims": [{"text": "…", "label": "wrong", "wrong": "…", "source": 1, "phrase": "…"}]}',
};

export const PAIRS = {
  schema: withSources
    .extend({
      kind: z.string(),
      faithful: z.string(),
      altered: z.string(),
      wrong: z.string().min(1),
      evidence: z.object({ statement: z.string().min(1), source: z.int().min(1), phrase: z.string().min(1) }),
    })
    .refine(({ altered, wrong }) => altered.includes(wrong), { path: ['wrong'], error: 'not in "altered"' })
    .refine(({ faithful, evidence }) => faithful.includes(evidence.statement), {
      path: ['evidence', 'statement'],
      error: 'not in "faithful"',
    })
    .refine(({ sources, evidence }) => sources[evidence.source - 1]?.text.includes(evidence.phrase), {
      path: ['evidence', 'phrase'],
      error: 'not in that source',
    }),
  example:
    '{"kind": "…", "sources": [{"text": "…"}], "faithful": "…", "altered": "…", "wrong": "…", "evidence": {"statement": "…", "source": 1, "phrase": "…"}}',
};

export type Row<S extends Shape<unknown>> = z.infer<S['schema']> & { name: string };

interface JsonLines {
  /** Whether the first line has this field, which tells the file's shape. */
  has: (field: string) => boolean;
  rows: <T extends z.infer<typeof named>>(shape: Shape<T>) => (T & { name: string })[];
}

const hint = ({ example }: Shape<unknown>) => `Each line must be one object like ${example}.`;

export function readJsonLines(path: string): JsonLines {
  const lines = readLines(path).flatMap((line, i) =>
    line.trim() ? { json: parse(line, path, i + 1), number: i + 1 } : [],
  );
  if (lines.length === 0) throw new UsageError(`${path} holds no answers. ${hint(LABELLED)}`);
  return {
    has: (field) => field in Object(lines[0]?.json),
    rows: (shape) =>
      lines.map(({ json, number }) => {
        const row = shape.schema.safeParse(json);
        if (row.success) return { ...row.data, name: String(row.data.id ?? `line ${number}`) };
        const faults = row.error.issues
          .slice(0, 3)
          .map((issue) => `${issue.path.join('.') || 'the line'}: ${issue.message}`);
        throw new UsageError(`${path}, line ${number}: ${faults.join('; ')}. ${hint(shape)}`);
      }),
  };
}

function parse(line: string, path: string, number: number): unknown {
  try {
    return JSON.parse(line);
  } catch {
    throw new UsageError(`${path}, line ${number}: not JSON. Each line must be one JSON object.`);
  }
}
