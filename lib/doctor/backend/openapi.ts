import { z } from 'zod';
import type { Connection } from '../../server/backend/connection.ts';
import { isRecord, parseJson } from '../../text/json.ts';
import { PROBE_TIMEOUT_MS } from './probe.ts';

/** FastAPI's default, and where its project template moves it. */
const PLACES = ['/openapi.json', '/api/v1/openapi.json'];
const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'];
const MAX_DEPTH = 8;

// Whatever does not fit is left out: an odd corner of the document must not hide the rest.
const lenient = <T>(schema: z.ZodType<T>) => schema.optional().catch(undefined);
const record = z.record(z.string(), z.unknown());

const schemaObject = z.object({
  $ref: lenient(z.string()),
  allOf: lenient(z.array(z.unknown())),
  anyOf: lenient(z.array(z.unknown())),
  type: lenient(z.string()),
  properties: lenient(record),
  required: lenient(z.array(z.string())),
  minimum: lenient(z.number()),
  maximum: lenient(z.number()),
  minLength: lenient(z.number()),
  maxLength: lenient(z.number()),
});
const withContent = z.object({ content: z.record(z.string(), z.object({ schema: z.unknown().optional() })) });
const pathItem = z.object({
  post: z.object({ requestBody: lenient(withContent), responses: lenient(z.object({ 200: withContent })) }),
});
const document = z.object({
  openapi: z.string(),
  paths: record,
  components: lenient(z.object({ schemas: record })),
});

export type Schema = z.infer<typeof schemaObject>;

export interface Body {
  mediaType: string;
  fields: Map<string, Schema>;
  required: string[];
}

/** What the backend declares, by path. The bodies are those of its POST. */
export type OpenApi = Map<string, { methods: string[]; request?: Body; reply?: Body }>;

export async function fetchOpenApi(connection: Connection): Promise<OpenApi | undefined> {
  for (const path of PLACES) {
    const { body } = await connection.send({ method: 'GET', path, timeoutMs: PROBE_TIMEOUT_MS });
    const api = readOpenApi(parseJson(body));
    if (api) return api;
  }
  return undefined;
}

export function readOpenApi(json: unknown): OpenApi | undefined {
  const { paths, components } = document.safeParse(json).data ?? {};
  if (!paths) return undefined;

  // Pydantic writes a model as a $ref, sometimes inside allOf, and an optional field as anyOf with null.
  const resolve = (value: unknown, depth = 0): Schema => {
    const schema = schemaObject.safeParse(value).data ?? {};
    const options = (schema.allOf ?? schema.anyOf)?.filter(
      (each) => record.safeParse(each).data?.type !== 'null',
    );
    const named = schema.$ref && components?.schemas[schema.$ref.replace('#/components/schemas/', '')];
    const inner = named ?? (options?.length === 1 ? options[0] : undefined);
    return inner && depth < MAX_DEPTH ? { ...schema, ...resolve(inner, depth + 1) } : schema;
  };
  const bodyOf = (part: z.infer<typeof withContent> | undefined): Body | undefined => {
    const contents = Object.entries(part?.content ?? {});
    const [mediaType, content] = contents.find(([type]) => type.includes('json')) ?? contents[0] ?? [];
    if (mediaType === undefined) return undefined;
    const { properties = {}, required = [] } = resolve(content?.schema);
    const fields = new Map(Object.entries(properties).map(([name, field]) => [name, resolve(field)]));
    return { mediaType, fields, required };
  };

  const api: OpenApi = new Map();
  for (const [path, item] of Object.entries(paths)) {
    const post = pathItem.safeParse(item).data?.post;
    const methods = METHODS.filter((method) => isRecord(item) && method.toLowerCase() in item);
    api.set(path, { methods, request: bodyOf(post?.requestBody), reply: bodyOf(post?.responses?.[200]) });
  }
  return api;
}
