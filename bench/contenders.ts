import { fileURLToPath } from 'node:url';
import { checkAnswer, checkResult, checkResultWithRecord, checkSidecarResult } from './check-reply.ts';
import type { Question } from './questions.ts';
import type { Dialect } from './wire.ts';

export interface Contender {
  name: string;
  command: [program: string, ...args: string[]];
  dialect: Dialect;
  check: (question: Question, result: any) => void;
  settings?: Record<string, string>;
  /** True for the sidecar. */
  ours?: true;
}

const pathOf = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

function node(script: string, ...args: string[]): Contender['command'] {
  const probe = new URL('servers/probe.js', import.meta.url).href;
  return [process.execPath, '--expose-gc', '--import', probe, pathOf(script), ...args];
}

export const SIDECARS = (['2025-11-25', '2026-07-28'] as const).map((dialect): Contender => ({
  name: `Sidecar, protocol ${dialect}`,
  command: node('../dist/cli/main.js', 'serve'),
  dialect,
  check: checkSidecarResult,
  ours: true,
}));

/** The same with everything on that an operator must turn on. */
export const FULL_SIDECARS = SIDECARS.map((sidecar): Contender => ({
  ...sidecar,
  name: `Sidecar with records, ${sidecar.dialect}`,
  check: checkResultWithRecord,
  settings: {
    RECORDS_DIR: 'records',
    EVIDENCE_CARD: 'true',
    OAUTH_ENABLED: 'true',
    PUBLIC_URL: 'https://regulations.example.com',
  },
}));

export const TEXTBOOK_V1: Contender = {
  name: 'Textbook SDK v1',
  command: node('servers/textbook-v1.js'),
  dialect: '2025-11-25',
  check: checkResult,
};

/** Shows how much of the textbook's cost is its string secret alone. */
export const TEXTBOOK_V1_WITH_KEY: Contender = {
  ...TEXTBOOK_V1,
  name: 'Textbook SDK v1, key built once',
  command: node('servers/textbook-v1.js', '--key-object'),
};

export const TEXTBOOK_V2: Contender = {
  name: 'Textbook SDK v2',
  command: node('servers/textbook-v2.js'),
  dialect: '2026-07-28',
  check: checkResult,
};

export const BARE_PROXY: Contender = {
  name: 'Bare proxy',
  command: node('servers/bare-proxy.js'),
  dialect: 'backend',
  check: checkAnswer,
};

export function textbookPython(interpreter: string): Contender {
  return {
    name: 'Python SDK',
    command: [interpreter, '-B', pathOf('servers/textbook.py')],
    dialect: '2025-11-25',
    check: checkResult,
  };
}
