// A model pays for every character that it is given.
import { tokenFor } from '../../test/support/tokens.ts';
import { rpc, send, textOf } from '../../test/support/wire.ts';
import { atOnce, type Figure, median, type Part, shown } from '../measure.ts';
import { launchBackend, launchSidecar, MAX_REPLY_BYTES } from '../rig.ts';
import { LARGE_TEXTS, largeReply, replyOf } from '../texts.ts';

export const size: Part = async (later) => {
  const large = largeReply(LARGE_TEXTS['Chinese prose'], MAX_REPLY_BYTES);
  const sidecar = await launchSidecar(later, await launchBackend(later, { large }));
  const ask = (query: string) => sidecar.call(tokenFor(query), 'search_regulations', { query });
  const queries = Array.from({ length: 21 }, (_, i) => `question ${i}`);
  const results = await atOnce(queries.length, (i) => ask(queries[i]!));
  const given = median(
    queries
      .map((query) => replyOf(query))
      .map(({ answer, sources }) => answer.length + sources.map(({ text }) => text).join('').length),
  );

  function half(name: string, of: (result: any) => string): Figure {
    const chars = median(results.map((result) => of(result).length));
    return { name, value: chars / given, unit: '×', detail: `${shown(given)} → ${shown(chars)} characters` };
  }

  const { json } = await send(sidecar.url, { body: rpc('tools/list') });
  const tools = json.result.tools.map(({ name, description, inputSchema }: any) => [
    name,
    description,
    inputSchema,
  ]);
  return [
    half("Text half, over the backend's text", textOf),
    half('Structured half, likewise', ({ structuredContent }) => JSON.stringify(structuredContent)),
    {
      name: 'Text half of the largest reply',
      value: textOf(await ask('large reply')).length,
      unit: '',
      detail: 'characters',
    },
    {
      name: "The tools' descriptions and arguments",
      value: JSON.stringify(tools).length,
      unit: '',
      detail: 'characters',
    },
  ];
};
