// Both SDKs would answer most faults in params with an internal error, or with their schema's whole report.
import * as mcp from '@modelcontextprotocol/sdk/types.js';
import type { z } from 'zod';
import { shorten } from '../../text/cut.ts';
import { isRecord } from '../../text/json.ts';

const LISTS = ['tools/list', 'prompts/list', 'resources/list', 'resources/templates/list'];

// What the eras share. SDK v2 checks the rest of 2026-07-28 itself.
const SCHEMAS = new Map<string, z.ZodType>([
  ['tools/call', mcp.CallToolRequestParamsSchema],
  ['resources/read', mcp.ReadResourceRequestParamsSchema],
  ['prompts/get', mcp.GetPromptRequestParamsSchema],
  ...LISTS.map((method) => [method, mcp.PaginatedRequestParamsSchema] as const),
]);

const TYPES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
  record: 'an object',
};

export interface ParamsFault {
  message: string;
  /** The fault is in `_meta`, the protocol's own part. */
  inMeta: boolean;
}

/** Takes out of a request's params what is to be treated as absent. */
export function tidyParams(message: Record<string, unknown>): void {
  dropNulls(message, ['params']);
  const { params } = message;
  if (!isRecord(params)) return;
  dropNulls(params, ['arguments', '_meta', 'cursor']);
  // A server that declares no tasks must serve such a request as usual.
  delete params.task;
  if (!isRecord(params._meta)) return;
  delete params._meta[mcp.RELATED_TASK_META_KEY];
  dropNulls(params._meta, ['progressToken']);
}

/** The first fault in a request's params, in plain words that quote no value. */
export function faultInParams(
  method: string,
  params: unknown,
  isHandshake: boolean,
): ParamsFault | undefined {
  const schema = isHandshake ? mcp.InitializeRequestParamsSchema : SCHEMAS.get(method);
  const checked = (schema ?? mcp.RequestSchema.shape.params).safeParse(params ?? {}, { reportInput: true });
  const issue = checked.error?.issues[0];
  if (!issue) return undefined;
  const path = shorten(['params', ...issue.path].join('.'), 80);
  const expected = expectedBy(issue);
  const rule = expected ? `must be ${expected}` : `is not what ${method} takes`;
  return {
    message: issue.input === undefined ? `${path} is missing. It ${rule}.` : `${path} ${rule}.`,
    inMeta: issue.path[0] === '_meta',
  };
}

function expectedBy(issue: z.core.$ZodIssue): string | undefined {
  if (issue.code === 'invalid_type') return TYPES[issue.expected];
  if (issue.code !== 'invalid_union') return undefined;
  return issue.errors.flat().map(expectedBy).filter(Boolean).join(' or ') || undefined;
}

/** Some clients write an absent field as null, which the SDKs refuse. */
function dropNulls(record: Record<string, unknown>, keys: string[]): void {
  for (const key of keys) if (record[key] === null) delete record[key];
}
