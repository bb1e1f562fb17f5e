// One document of a list. The backend's names for its fields are unknown, so they keep the names that they have.
import { z } from 'zod';
import { isStatusKey, type ReplySource, saysNotInForce, titleOf } from '../../evidence/index.ts';
import { shorten } from '../../text/cut.ts';
import { oneLine } from '../../text/printable.ts';

const MAX_VALUE_CHARS = 200;
const MAX_FIELDS_CHARS = 400;

const EDITION_KEY = /edition|version|revision|year|版本|版次|年份/i;
const DATE_KEY = /(?<!up|vali)date|effective|publish|issued|日期/i;
/** When the file was handled, which says nothing of the law. */
const HANDLED_KEY =
  /pars|model|schema|embed|upload|creat|update|modif|index|import|ingest|上传|创建|更新|入库/i;
const LEGAL_KEY = /legal|validity|时效|效力|有效性/i;
// A list of what is legal, since the states of processing (indexed, failed, 已解析) are without number.
const LEGAL_STATUS =
  /现行|現行|有效|[生失]效|实施|施行|修[订改正]|征求意见|草案|\b(?:current|valid|in.force|in.effect|effective|amended|proposed)\b/i;

export const documentSchema = z.object({
  doc_id: z.string().optional(),
  doc_title: z.string().optional(),
  status: z.string().optional().describe('The legal status'),
  processing_status: z.string().optional().describe("The state of the library's file. No legal status"),
  not_given: z.array(z.string()).optional().describe('What the library does not say of this document'),
});

export type ListedDocument = z.infer<typeof documentSchema> & Record<string, unknown>;

export function describeDocument({ id, title, fields }: ReplySource): ListedDocument {
  const given = fields.map(
    ([name, value]) => [name, typeof value === 'string' ? short(value) : value] as const,
  );
  const statuses = given.flatMap(([name, value]) =>
    isStatusKey(name) && typeof value === 'string'
      ? { value, legal: LEGAL_KEY.test(name) || LEGAL_STATUS.test(value) || saysNotInForce(value) }
      : [],
  );
  const legal = statuses.filter((each) => each.legal).map(({ value }) => value);
  const status = legal.find(saysNotInForce) ?? legal[0];

  const isAbout = (key: RegExp, name: string) => key.test(name) && !HANDLED_KEY.test(name);
  const rankOf = (name: string) => (isAbout(EDITION_KEY, name) || isAbout(DATE_KEY, name) ? 0 : 1);
  const passed = new Map<string, unknown>();
  let room = MAX_FIELDS_CHARS;
  for (const [name, value] of given.toSorted(([a], [b]) => rankOf(a) - rankOf(b))) {
    const chars = name.length + String(value).length;
    if (chars > room || isStatusKey(name) || name in documentSchema.shape || passed.has(name)) continue;
    passed.set(name, value);
    room -= chars;
  }

  const has = (key: RegExp) => [...passed.keys()].some((name) => isAbout(key, name));
  const known = { edition: has(EDITION_KEY), date: has(DATE_KEY), status };
  const lacking = Object.entries(known).flatMap(([name, value]) => (value ? [] : name));
  return {
    doc_id: id && short(id),
    doc_title: title && short(title),
    status,
    ...Object.fromEntries(passed),
    processing_status: statuses.find((each) => !each.legal)?.value,
    not_given: lacking.length > 0 ? lacking : undefined,
  };
}

export function documentLine(document: ListedDocument): string {
  const { doc_title: _, not_given, ...fields } = document;
  const details = Object.entries({ ...fields, 'not given': not_given?.join(', ') })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}: ${value}`);
  return oneLine(`- ${titleOf(document)} (${details.join('; ')})`);
}

function short(text: string): string {
  return shorten(text, MAX_VALUE_CHARS);
}
