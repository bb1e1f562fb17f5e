import { z } from 'zod';
import type { Display } from '../../contract/display.ts';
import type { Notice } from '../../contract/notice.ts';
import { CallError } from '../call-error.ts';
import type { Call } from '../call.ts';
import { ignoredArguments } from './ignored-arguments.ts';
import type { Services } from './services.ts';

/** The two halves of a tool's result. Each must be complete alone: some clients show the model only one. */
export interface Halves<Structured = Record<string, unknown>> {
  structured: Structured;
  text: string;
  display?: Display;
}

export interface ObjectSchema {
  type: 'object';
  [keyword: string]: unknown;
}

export interface Described {
  name: string;
  title: string;
  description: string;
}

export interface Annotations {
  readOnlyHint: true;
  idempotentHint?: boolean;
  openWorldHint?: boolean;
}

export interface Tool {
  listing: Described & { annotations: Annotations; inputSchema: ObjectSchema; outputSchema: ObjectSchema };
  run(args: unknown, call: Call, services: Services): Promise<Halves>;
}

export interface Prompt {
  listing: Described & { arguments: { name: string; description?: string; required: boolean }[] };
  run(args: unknown, call: Call): string;
}

export interface ResourceTemplate {
  listing: Described & { uriTemplate: string; mimeType: string };
  run(uri: string, call: Call, services: Services): Promise<string>;
}

export function defineTool<Input extends z.ZodObject, Output extends z.ZodObject>({
  input,
  output,
  run,
  ...listing
}: Described & {
  annotations: Annotations;
  input: Input;
  output: Output;
  /** `ignored` tells of arguments that `input` does not know. It belongs in the result's notices. */
  run: (
    args: z.output<Input> & { ignored: Notice[] },
    call: Call,
    services: Services,
  ) => Promise<Halves<z.output<Output>>>;
}): Tool {
  // The token that we forward may be allowed to write, and a model decides when tools run.
  if (!listing.annotations.readOnlyHint) {
    throw new Error(`The tool ${listing.name} is not declared read-only, so it cannot be registered.`);
  }
  return {
    listing: { ...listing, inputSchema: jsonSchema(input), outputSchema: jsonSchema(output) },
    run: async (args, call, services) => {
      const ignored = ignoredArguments(args, Object.keys(input.shape));
      return run({ ...parseArguments(input, args), ignored }, call, services);
    },
  };
}

export function definePrompt<Input extends z.ZodObject<Record<string, z.ZodType>>>({
  input,
  run,
  ...listing
}: Described & { input: Input; run: (args: z.output<Input>, call: Call) => string }): Prompt {
  const listed = Object.entries(input.shape).map(([name, schema]) => ({
    name,
    description: schema.description,
    required: !schema.safeParse(undefined).success,
  }));
  return {
    listing: { ...listing, arguments: listed },
    run: (args, call) => run(parseArguments(input, args), call),
  };
}

export function parseArguments<Input extends z.ZodObject>(input: Input, args: unknown): z.output<Input> {
  const parsed = input.safeParse(args ?? {});
  if (parsed.success) return parsed.data;
  throw new CallError('invalid', [...new Set(parsed.error.issues.map(({ message }) => message))].join(' '));
}

/** As `input`, which leaves objects open: a later release may add fields, and clients cache schemas. */
function jsonSchema(schema: z.ZodObject): ObjectSchema {
  // Some clients refuse a schema that names its dialect.
  const { $schema: _, ...keywords } = z.toJSONSchema(schema, {
    io: 'input',
    override({ jsonSchema: node }) {
      if (node.maximum === Number.MAX_SAFE_INTEGER) delete node.maximum;
    },
  });
  return { ...keywords, type: 'object' };
}
