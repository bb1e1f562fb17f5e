import { parseExactJson } from '../../../text/exact-json.ts';
import { isRecord } from '../../../text/json.ts';

export type Fields = Record<string, unknown>;

/** Where LangChain, LlamaIndex and Milvus put a source's own fields. */
export const LAYER_KEYS = ['metadata', 'entity'];

/** A source, then its `metadata` and `entity`, then the one inside the other. */
export function layersOf(source: Fields): Fields[] {
  const inner = layersIn(source);
  return [source, ...inner, ...inner.flatMap(layersIn)];
}

function layersIn(fields: Fields): Fields[] {
  // A vector store with no JSON column keeps them as text.
  return LAYER_KEYS.map((key) => fields[key])
    .map((layer) => (typeof layer === 'string' ? parseExactJson(layer) : layer))
    .filter(isRecord);
}

/** A field's value less any copy of the passage in it, which a result gives once, as `text`. */
export function lessPassage(value: unknown, passage: string): unknown {
  if (!isRecord(value) || passage === '') return value;
  return Object.fromEntries(
    Object.entries(value)
      .filter(([, inner]) => inner !== passage)
      .map(([name, inner]) => [name, LAYER_KEYS.includes(name) ? lessPassage(inner, passage) : inner]),
  );
}
