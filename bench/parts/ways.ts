// Each feature through each way in, on a small input and on one ten times as large.
import assert from 'node:assert/strict';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { tokenFor } from '../../test/support/tokens.ts';
import { textOf } from '../../test/support/wire.ts';
import { ask, press, sees, signIn } from '../../test/system/browser-steps.ts';
import { launchChromium } from '../../test/system/chromium.ts';
import { type Later, newFolder } from '../../test/system/programs.ts';
import { byTurns, type Figure, type Part, ratio } from '../measure.ts';
import { bodyOf, launchBackend, launchSidecar, MAIN, newQuestion } from '../rig.ts';
import { replyOf } from '../texts.ts';

const USER = 'li';
const token = tokenFor(USER);

interface Input {
  kind: string;
  draft: string;
  uris: string[];
  documents: object[];
  record: string;
  /** A later record, in which every passage has changed. */
  amended: string;
}

let saved = 0;
const TOOLS: Record<string, (input: Input) => [name: string, args: Record<string, unknown>]> = {
  Search: ({ kind }) => ['search_regulations', { query: newQuestion(kind) }],
  'Find passages': ({ kind }) => ['find_passages', { query: newQuestion(kind) }],
  'List documents': () => ['list_documents', {}],
  'Read a source': ({ uris }) => ['read_source', { uri: uris[0] }],
  'Check a draft': ({ draft, uris }) => ['check_draft', { draft, uris }],
  'Save a draft': ({ draft, uris }) => ['check_draft', { draft, uris, save_as: `备忘录 ${saved++}` }],
};

const ROUTES: Record<string, (input: Input) => string> = {
  'Open a record (HTTP)': ({ record }) => `/records/${record}.json`,
  'Compare records (HTTP)': ({ record, amended }) => `/records/${record}/changes.json?against=${amended}`,
  'Export (HTML)': ({ record }) => `/records/${record}.html`,
  'Export (Excel)': ({ record }) => `/records/${record}.xlsx`,
};

async function startBridge(later: Later, url: string) {
  const client = new Client({ name: 'bench', version: '1' });
  const env = { HOME: newFolder(later), MCP_URL: url, MCP_TOKEN: token };
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [MAIN, 'connect'], env, stderr: 'ignore' }),
  );
  later(() => client.close());
  return async (name: string, args: Record<string, unknown>) => {
    const result = await client.callTool({ name, arguments: args });
    assert.ok(!result.isError, textOf(result));
  };
}

export const ways: Part = async (later) => {
  const replies: Record<string, Buffer> = {};
  const backend = await launchBackend(later, replies);
  const sidecar = await launchSidecar(later, backend);

  async function inputOf(times: number): Promise<Input> {
    const kind = `size-${times}`;
    const reply = replyOf(kind, 1000 * times, 2000 * times);
    replies[kind] = bodyOf(reply);
    replies.amended = Buffer.from(JSON.stringify(reply).replaceAll('应当', '必须'));
    const { sources, record_id: record } = await sidecar.search(token, newQuestion(kind));
    const { record_id: amended } = await sidecar.search(token, newQuestion('amended'));
    const documents = Array.from({ length: 200 * times }, (_, i) => ({
      doc_id: `doc-${i}`,
      doc_title: `第${i}号办法`,
    }));
    return {
      kind,
      draft: reply.answer,
      uris: sources.map(({ uri }: any) => uri),
      documents,
      record,
      amended,
    };
  }

  const [small, large] = [await inputOf(1), await inputOf(10)];
  const figures: Figure[] = [];
  async function measure(name: string, rounds: number, use: (input: Input) => Promise<unknown>) {
    const on = (input: Input) => () => {
      backend.routes['/documents'] = () => input.documents;
      return use(input);
    };
    figures.push(ratio(name, await byTurns(rounds, on(small), on(large)), 15));
  }

  const overBridge = await startBridge(later, sidecar.url);
  for (const [feature, callOf] of Object.entries(TOOLS)) {
    await measure(`${feature} (HTTP)`, 3, (input) => sidecar.call(token, ...callOf(input)));
    await measure(`${feature} (bridge)`, 3, (input) => overBridge(...callOf(input)));
  }
  for (const [name, pathOf] of Object.entries(ROUTES))
    await measure(name, 3, (input) => sidecar.get(token, pathOf(input)));

  const browser = await launchChromium();
  later(() => browser.close());
  const page = await browser.newPage({ locale: 'en-US' });
  page.on('dialog', (dialog) => void dialog.accept());
  await page.goto(new URL('/', sidecar.url).href);
  await signIn(page, USER);
  await page.getByRole('textbox', { name: 'Question' }).waitFor();
  /** From the address until the first source shows. */
  async function open(path: string, question?: string) {
    await page.goto(new URL(path, sidecar.url).href);
    if (question) await ask(page, question);
    await sees(page, '动力蓄电池管理办法');
  }
  await measure('Open a record (page)', 3, ({ record }) => open(`/records/${record}`));
  await measure('Search (page)', 3, ({ kind }) => open('/', newQuestion(kind)));
  await measure('Search, then check a draft (page)', 3, async ({ kind, draft }) => {
    await open('/', newQuestion(kind));
    await page.locator('.edit').click();
    await page.locator('.draft textarea').fill(`新稿：${draft.slice(0, -10)}`);
    await press(page, 'Check');
    await page.locator('.ev-answer', { hasText: '新稿' }).waitFor();
  });
  return figures;
};
