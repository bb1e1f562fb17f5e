// Every setting, declared once. `npm run docs:settings` writes .env.example and docs/settings.md from this.
import type { z } from 'zod';
import * as is from './kinds.ts';

export interface Declaration<T = unknown> {
  kind: is.Kind<T>;
  /** As it would be written in a file. A setting without one is undefined until set. */
  default?: string;
  help: string;
  /** Its value appears in no message. */
  secret?: true;
}

const DAY_MS = 86_400_000;
const certificate = is.file('a PEM certificate', (text) => text.includes('-----BEGIN CERTIFICATE-----'));

const backend = {
  BACKEND_URL: {
    kind: is.httpUrl,
    default: 'http://127.0.0.1:8000',
    help: 'Where the backend listens. It may have a path prefix; the sidecar adds /api/v1/agent/ask.',
  },
  BACKEND_CA_FILE: {
    kind: certificate,
    help: "A PEM file with the company CA that signed the backend's certificate.",
  },
  BACKEND_TEXT_KEY: {
    kind: is.text,
    help: 'The source field that holds the passage, if it is none of text, content, chunk_text, page_content and snippet.',
  },
  BACKEND_SEARCH_PATH: {
    kind: is.urlPath('/api/v1/search'),
    help: 'A route that takes a POST of {query, top_k}, and gives passages with no LLM run. Turns on find_passages.',
  },
  BACKEND_DOCUMENTS_PATH: {
    kind: is.urlPath('/api/v1/documents?limit=1000'),
    help: 'A route that takes a GET, and gives the documents. It may hold a query string. Turns on list_documents.',
  },
  BACKEND_FIRST_PAGE: {
    kind: is.integer(0, 1),
    default: '1',
    help: "The number that the backend gives a document's first page: 0 or 1. `doctor` helps you to tell.",
  },
  BACKEND_MAX_BYTES: {
    kind: is.integer(65_536, 8_388_608),
    default: '2097152',
    help: 'The largest reply that is taken from the backend.',
  },
  BACKEND_LOGIN_PATH: {
    kind: is.urlPath('/api/v1/auth/token'),
    default: '/api/v1/auth/token',
    help: "The backend's login route. The default is a guess, which `doctor` checks.",
  },
  BACKEND_LOGIN_FORMAT: {
    kind: is.oneOf('form', 'json'),
    default: 'form',
    help: 'How the login route takes its fields: form or json. Also a guess.',
  },
} satisfies Record<string, Declaration>;

const tokens = {
  AUTH_ENABLED: {
    kind: is.boolean,
    default: 'true',
    help: 'false lets anyone ask without a token, as in the backend. For development only.',
  },
  JWT_SECRET: {
    kind: is.verbatim,
    secret: true,
    help: 'The secret that the backend signs its tokens with. While auth is on, set this or one of the next two.',
  },
  JWT_SECRET_FILE: {
    kind: is.file('the secret, and this one is empty', (text) => text.trim() !== ''),
    secret: true,
    help: 'A file that holds the secret. White space around it is ignored.',
  },
  JWT_PUBLIC_KEY_FILE: {
    kind: is.file('a PEM public key or certificate', (text) =>
      /-----BEGIN ((RSA )?PUBLIC KEY|CERTIFICATE)-----/.test(text),
    ),
    help: 'A PEM public key or certificate, for the RS, PS and ES algorithms.',
  },
  JWT_ALGORITHM: {
    kind: is.oneOf(
      ...(['HS', 'RS', 'PS', 'ES'] as const).flatMap(
        (family) => [`${family}256`, `${family}384`, `${family}512`] as const,
      ),
    ),
    default: 'HS256',
    help: 'The only algorithm accepted: HS, RS, PS or ES, with 256, 384 or 512.',
  },
  JWT_ISSUER: { kind: is.text, help: "If set, a token's iss must equal it." },
  JWT_AUDIENCE: {
    kind: is.text,
    help: "If set, a token's aud must hold it. Unset, a token that has an aud is refused.",
  },
  JWT_ACCESS_TYPES: {
    kind: is.names,
    default: 'access,access_token,bearer,jwt',
    help: 'A token with a claim type, typ, token_type, tokenType, token_use or purpose is refused unless its value is one of these. That keeps refresh and password-reset tokens out.',
  },
  ALLOWED_ROLES: {
    kind: is.names,
    help: 'If set, only tokens with one of these roles may call, such as admin,legal,ehs.',
  },
  LOGIN_ENABLED: { kind: is.boolean, default: 'true', help: 'false turns POST /login off.' },
} satisfies Record<string, Declaration>;

const browserSignIn = {
  OAUTH_ENABLED: {
    kind: is.boolean,
    default: 'false',
    help: 'true lets clients sign in through the browser, with nothing but the URL. It needs a PUBLIC_URL that is https or loopback.',
  },
  OAUTH_SECRET: {
    kind: is.verbatim,
    secret: true,
    help: 'The secret that encrypts sign-in codes and tokens: 32 or more random characters, the same on every replica. Unset, the JWT secret is used. With JWT_PUBLIC_KEY_FILE it is required. Changing it ends every browser sign-in.',
  },
  OAUTH_REDIRECT_URIS: {
    kind: is.redirectUris,
    help: "More addresses that a sign-in may return to, comma-separated. Loopback addresses, VS Code's and Cursor's cursor:// address are always allowed.",
  },
} satisfies Record<string, Declaration>;

const frontDoor = {
  PUBLIC_URL: {
    kind: is.httpUrl,
    help: 'The address that users see, without /mcp/. Its host and origin are allowed. It may have a path prefix, which the proxy must take off. Unset, the address is taken from each request.',
  },
  MCP_HOST: {
    kind: is.bindAddress,
    default: '127.0.0.1',
    help: 'The address to listen on. 0.0.0.0 admits other machines; set MCP_ALLOWED_HOSTS too.',
  },
  MCP_PORT: {
    kind: is.integer(0, 65535),
    default: '8001',
    help: 'The port to listen on. 0 picks a free one.',
  },
  MCP_ALLOWED_HOSTS: {
    kind: is.hosts,
    help: 'Names that clients may use besides the loopback ones: host, host:port or host:*, comma-separated. * turns the check off.',
  },
  MCP_ALLOWED_ORIGINS: {
    kind: is.origins,
    help: "Web origins that may call and get CORS headers, comma-separated. The sidecar's own always passes.",
  },
  TRUSTED_PROXIES: {
    kind: is.networks,
    help: 'Addresses or networks of the proxies whose X-Forwarded-For and X-Forwarded-Proto are believed, comma-separated.',
  },
  TLS_CERT_FILE: {
    kind: certificate,
    help: 'A PEM certificate chain. With TLS_KEY_FILE, the sidecar serves https.',
  },
  TLS_KEY_FILE: {
    kind: is.file('a PEM private key', (text) => text.includes('PRIVATE KEY-----')),
    secret: true,
    help: "The certificate's PEM private key, not encrypted.",
  },
  SETUP_PAGE_ENABLED: {
    kind: is.boolean,
    default: 'true',
    help: 'false turns off the setup page and its downloads.',
  },
} satisfies Record<string, Declaration>;

const limits = {
  BACKEND_TIMEOUT_MS: {
    kind: is.integer(1, DAY_MS),
    default: '180000',
    help: 'The deadline for one backend request, its body and retries included.',
  },
  BACKEND_CONCURRENCY: {
    kind: is.integer(1, 100_000),
    default: '8',
    help: 'Requests at the backend at once. Each replica has this many.',
  },
  BACKEND_QUEUE: {
    kind: is.integer(0, 1_000_000),
    default: '200',
    help: 'Questions that may wait for a slot.',
  },
  CALLER_QUEUE: { kind: is.integer(0, 1_000_000), default: '10', help: 'Waiting questions of one caller.' },
  ANSWER_WAIT_MS: {
    kind: is.integer(0, DAY_MS),
    default: '45000',
    help: 'After this a call returns pending, before its client gives up. 0 waits to the end.',
  },
  RATE_LIMIT_PER_MINUTE: {
    kind: is.integer(0, 1_000_000_000),
    default: '60',
    help: 'New questions of one caller. 0 turns the limit off.',
  },
  SHUTDOWN_GRACE_MS: {
    kind: is.integer(0, DAY_MS),
    default: '210000',
    help: 'The longest that a stop waits for sent questions to finish and be collected.',
  },
  REDIS_URL: {
    kind: is.redisUrl,
    secret: true,
    help: 'A Redis or Valkey server. With it, kept answers, citations and rate limits outlive a restart and reach every replica. For rediss:// with a company CA, put NODE_EXTRA_CA_CERTS in the environment.',
  },
} satisfies Record<string, Declaration>;

const results = {
  RESULT_MAX_CHARS: {
    kind: is.integer(100, 10_000_000),
    default: '12000',
    help: 'Characters of answer and passages in one result, and in one page of read_source.',
  },
  INSTRUCTIONS_FILE: {
    kind: is.file('at most 8000 characters', (text) => text.length <= 8000),
    help: "A Markdown file of up to 8,000 characters that tells the model what the library covers. It is added to the server's instructions. Keep it short: Claude Code reads only their first 2,048 characters.",
  },
  EVIDENCE_CARD: {
    kind: is.boolean,
    default: 'false',
    help: 'true shows each answer beside its sources inside the chat, in clients that support MCP Apps.',
  },
} satisfies Record<string, Declaration>;

const records = {
  RECORDS_DIR: {
    kind: is.text,
    help: 'A folder in which each answer is kept with its question and sources. Replicas may share it. Unset, no records are kept.',
  },
  RECORDS_DAYS: {
    kind: is.integer(0, 100_000),
    default: '0',
    help: 'Records older than this many days are deleted. 0 keeps them.',
  },
  RECORDS_READER_ROLES: {
    kind: is.names,
    help: "Roles that may open anyone's record, given its link, such as admin,legal.",
  },
  RECORDS_AUDITOR_ROLES: {
    kind: is.names,
    help: "Roles that may list, search and open everyone's records, with no link.",
  },
} satisfies Record<string, Declaration>;

const telemetry = {
  LOG_LEVEL: {
    kind: is
      .oneOf('trace', 'debug', 'info', 'warn', 'warning', 'error', 'fatal', 'critical', 'silent')
      // The backend's LOG_LEVEL, in Python's words, may be in the same environment.
      .transform((level) => (level === 'warning' ? 'warn' : level === 'critical' ? 'fatal' : level)),
    default: 'info',
    help: 'trace, debug, info, warn, error, fatal or silent. Audit lines are written at every level.',
  },
  AUDIT_LOG: {
    kind: is.text,
    help: 'A JSON Lines file for the audit log. Unset, its lines go to stderr with the log.',
  },
  AUDIT_QUESTION_TEXT: {
    kind: is.boolean,
    default: 'false',
    help: 'true records the text of each question beside its hash.',
  },
  METRICS_PORT: {
    kind: is.integer(0, 65535),
    help: 'If set, Prometheus metrics are served on this port at /metrics.',
  },
  METRICS_HOST: { kind: is.bindAddress, help: 'The address that metrics listen on. Unset, it is MCP_HOST.' },
  OTEL_EXPORTER_OTLP_ENDPOINT: {
    kind: is.httpUrl,
    help: "An OpenTelemetry collector's OTLP/HTTP base URL. Setting it turns traces on.",
  },
  OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: {
    kind: is.httpUrl,
    help: 'The same as a whole URL, /v1/traces included. It wins.',
  },
  OTEL_TRACES_EXPORTER: {
    kind: is.text,
    help: 'otlp turns traces on, to a collector on this machine unless an endpoint is set. none turns them off. Any other name is ignored, with a warning.',
  },
  OTEL_SDK_DISABLED: { kind: is.text, default: 'false', help: 'true turns traces off.' },
  OTEL_SERVICE_NAME: {
    kind: is.text,
    help: "The traces' service name. Unset, it is the service.name in the environment's OTEL_RESOURCE_ATTRIBUTES, or else ai-regulations-mcp.",
  },
} satisfies Record<string, Declaration>;

export const groups: Record<string, Record<string, Declaration>> = {
  'The backend': backend,
  Tokens: tokens,
  'Browser sign-in': browserSignIn,
  'The front door': frontDoor,
  'Limits and replicas': limits,
  Results: results,
  Records: records,
  'Logs, metrics and traces': telemetry,
};

export const declarations = {
  ...backend,
  ...tokens,
  ...browserSignIn,
  ...frontDoor,
  ...limits,
  ...results,
  ...records,
  ...telemetry,
};

type Declarations = typeof declarations;

export type SettingName = keyof Declarations;

/** Parsed settings, under their own names. */
export type Settings = {
  readonly [Name in SettingName]:
    | z.output<Declarations[Name]['kind']>
    | (Declarations[Name] extends { default: string } ? never : undefined);
};
