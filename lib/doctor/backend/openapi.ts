import { z } from 'zod';
import type { Connection } from '../../server/backend/connection.ts';
import { parseJson } from '../../text/json.ts';
import { PROBE_TIMEOUT_MS } from './probe.ts';

/** A route that the backend declares. It only serves to suggest settings: the checks themselves probe. */
export interface DeclaredRoute {
  method: string;
  path: string;
  takesJson: boolean;
  /** Of the body and the query string. */
  fields: string[];
  required: string[];
}

/** FastAPI's default, and where its project template moves it. */
const PLACES = ['/openapi.json', '/api/v1/openapi.json'];

// Whatever does not fit is left out: an odd corner of the document must not hide the rest.
const byName = <T>(value: z.ZodType<T>) => z.record(z.string(), value).catch({});
const schema = z
  .object({
    $ref: z.string().catch(''),
    properties: byName(z.unknown()),
    required: z.array(z.string()).catch([]),
  })
  .catch({ $ref: '', properties: {}, required: [] });
const operation = z.object({
  parameters: z
    .array(z.object({ name: z.string(), in: z.string(), required: z.boolean().optional() }))
    .catch([]),
  requestBody: z.object({ content: byName(z.object({ schema })) }).catch({ content: {} }),
});
const document = z.object({
  openapi: z.string(),
  paths: byName(byName(operation.optional().catch(undefined))),
  components: z.object({ schemas: byName(schema) }).catch({ schemas: {} }),
});

/** Empty if the backend publishes no such document. */
export async function fetchRoutes(connection: Connection): Promise<DeclaredRoute[]> {
  for (const path of PLACES) {
    // It may be over BACKEND_MAX_BYTES, or slow to make, and no check depends on it.
    const response = await connection
      .send({ method: 'GET', path, timeoutMs: PROBE_TIMEOUT_MS })
      .catch(() => undefined);
    const api = response && document.safeParse(parseJson(response.body)).data;
    if (api) return routesIn(api);
  }
  return [];
}

function routesIn({ paths, components }: z.infer<typeof document>): DeclaredRoute[] {
  return Object.entries(paths).flatMap(([path, item]) =>
    Object.entries(item).flatMap(([method, declared]) => {
      if (!declared) return [];
      const [type = '', content] = Object.entries(declared.requestBody.content)[0] ?? [];
      const body = components.schemas[content?.schema.$ref.split('/').at(-1) ?? ''] ?? content?.schema;
      const query = declared.parameters.filter((parameter) => parameter.in === 'query');
      return {
        method: method.toUpperCase(),
        path,
        takesJson: type.includes('json'),
        fields: [...Object.keys(body?.properties ?? {}), ...query.map(({ name }) => name)],
        required: [
          ...(body?.required ?? []),
          ...query.flatMap(({ name, required }) => (required ? name : [])),
        ],
      };
    }),
  );
}
