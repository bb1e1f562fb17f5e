import { z } from 'zod';
import { ASK_PATH } from '../server/backend/ask.ts';
import { declarations } from '../server/config/declarations.ts';
import { VERSION } from '../product.ts';

export const LOGIN_PATH = declarations.BACKEND_LOGIN_PATH.default;
// The demo's own: the real backend's routes for these jobs are not known.
export const SEARCH_PATH = '/demo/search';
export const DOCUMENTS_PATH = '/demo/documents';

export const askRequest = z.object({
  query: z.string().min(1).max(2000),
  top_k: z.int().min(1).max(20).default(5),
});

export const loginRequest = z.object({ username: z.string(), password: z.string() });

/** The demo backend's `/openapi.json`, from the schemas that check its requests. */
export function openApi(): object {
  return {
    openapi: '3.1.0',
    info: { title: 'Demo regulation backend', version: VERSION },
    paths: {
      [ASK_PATH]: { post: taking('application/json', askRequest) },
      [SEARCH_PATH]: { post: taking('application/json', askRequest) },
      [DOCUMENTS_PATH]: { get: {} },
      [LOGIN_PATH]: { post: taking('application/x-www-form-urlencoded', loginRequest) },
    },
  };
}

function taking(type: string, request: z.ZodType): object {
  const schema = z.toJSONSchema(request, { io: 'input' });
  return { requestBody: { required: true, content: { [type]: { schema } } } };
}
