import { z } from 'zod';
import { ASK_PATH } from '../server/backend/ask.ts';
import { declarations } from '../server/config/declarations.ts';
import { VERSION } from '../product.ts';

export const LOGIN_PATH = declarations.BACKEND_LOGIN_PATH.default;

export const askRequest = z.object({
  query: z.string().min(1).max(2000),
  top_k: z.int().min(1).max(20).default(5),
});

export const loginRequest = z.object({ username: z.string(), password: z.string() });

const askReply = z.object({ answer: z.string(), sources: z.array(z.looseObject({})) });
const loginReply = z.object({ access_token: z.string(), token_type: z.string(), expires_in: z.int() });

/** The demo backend's `/openapi.json`, from the schemas that check its requests. */
export function openApi(): object {
  return {
    openapi: '3.1.0',
    info: { title: 'Demo regulation backend', version: VERSION },
    paths: {
      [ASK_PATH]: {
        post: { ...operation('application/json', askRequest, askReply), security: [{ HTTPBearer: [] }] },
      },
      [LOGIN_PATH]: { post: operation('application/x-www-form-urlencoded', loginRequest, loginReply) },
    },
    components: { securitySchemes: { HTTPBearer: { type: 'http', scheme: 'bearer' } } },
  };
}

function operation(type: string, request: z.ZodType, reply: z.ZodType): object {
  const content = (key: string, schema: z.ZodType) => ({
    [key]: { schema: z.toJSONSchema(schema, { io: 'input' }) },
  });
  return {
    requestBody: { required: true, content: content(type, request) },
    responses: { 200: { description: 'Successful Response', content: content('application/json', reply) } },
  };
}
