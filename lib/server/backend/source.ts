import {
  type ReplySource,
  CLAUSE_KEYS,
  givenPage,
  PAGE_RANGE_KEYS,
  pageOf,
  type Fields,
  LAYER_KEYS,
  layersOf,
  lessPassage,
  isStatusKey,
} from '../../evidence/index.ts';
import { shorten } from '../../text/cut.ts';
import { asText } from './as-text.ts';

const NAMED_FIELDS = new Set(['doc_id', 'doc_title', 'score']);

/** Inside `metadata` or `entity`, the frameworks' own names count too. */
const INNER_ID_KEYS = ['doc_id', 'document_id'];
const INNER_TITLE_KEYS = ['doc_title', 'doc_name', 'document_title', 'title'];

const MAX_FIELDS = 64;
const MAX_NESTED_CHARS = 1000;

/** Of two fields with one meaning, the outer one counts. */
export function parseSource(source: Fields, textKeys: string[]): ReplySource {
  const layers = layersOf(source);
  const inner = layers.slice(1);
  const texts = textKeys.flatMap((key) =>
    layers.filter((layer) => typeof layer[key] === 'string' && layer[key]).map((layer) => ({ key, layer })),
  );
  const passage = texts.find(({ key, layer }) => isGiven(layer[key])) ?? texts[0];
  const text = passage ? asText(passage.layer[passage.key]) : '';
  const title = label([source], ['doc_title', 'doc_name']) ?? label(inner, INNER_TITLE_KEYS);
  const isTaken = (name: string, value: unknown): boolean =>
    NAMED_FIELDS.has(name) ||
    (name === 'doc_name' && value === title) ||
    (passage?.layer === source && passage.key === name);
  const ownFields = Object.entries(source).filter(([name, value]) => value !== null && !isTaken(name, value));
  return {
    id: label([source], ['doc_id']) ?? label(inner, INNER_ID_KEYS),
    title,
    score: scoreOf(source.score),
    text,
    fields: [...ownFields.slice(0, MAX_FIELDS), ...liftedFields(source, inner)].map(([name, value]) => [
      name.toWellFormed(),
      fieldValue(value, text),
    ]),
  };
}

/** An item of the list of documents. It is the document itself, so a plain `id` or `name` is the document's. */
export function parseDocument(document: Fields): ReplySource {
  const layers = layersOf(document);
  const id = label(layers, [...INNER_ID_KEYS, 'id']);
  const title = label(layers, [...INNER_TITLE_KEYS, 'name', 'file_name', 'filename']);
  const fields = layers
    .flatMap((layer) => Object.entries(layer))
    .filter(([name, value]) => isGiven(value) && typeof value !== 'object' && !LAYER_KEYS.includes(name))
    .filter(([name, value]) => value !== title && !(name.endsWith('id') && asText(value) === id))
    .slice(0, MAX_FIELDS);
  return {
    id,
    title,
    text: '',
    fields: fields.map(([name, value]) => [name.toWellFormed(), fieldValue(value, '')]),
  };
}

function label(layers: Fields[], keys: string[]): string | undefined {
  const value = keys.flatMap((key) => layers.map((layer) => layer[key])).find(isGiven);
  return value === undefined ? undefined : asText(value);
}

function scoreOf(value: unknown): number | undefined {
  const score = typeof value === 'string' && value.trim() ? Number(value) : value;
  return typeof score === 'number' && Number.isFinite(score) ? score : undefined;
}

/** An inner clause, page or status also stands on its own, so that it outlasts a cut of what holds it. */
function liftedFields(source: Fields, inner: Fields[]): ReplySource['fields'] {
  const lifted = new Map<string, unknown>(liftedPages(source, inner));
  for (const [name, value] of inner.flatMap((layer) => Object.entries(layer))) {
    const cited = CLAUSE_KEYS.includes(name) || isStatusKey(name);
    if (cited && isGiven(value) && !isGiven(source[name]) && !lifted.has(name)) lifted.set(name, value);
  }
  return [...lifted].slice(0, MAX_FIELDS);
}

/** Two layers may count pages differently, so all page fields come from the first layer that has a page. */
function liftedPages(source: Fields, inner: Fields[]): ReplySource['fields'] {
  if (pageOf(source) !== undefined) return [];
  return Object.entries(inner.find((layer) => pageOf(layer) !== undefined) ?? {}).filter(
    ([name, page]) => PAGE_RANGE_KEYS.includes(name) && givenPage(page) !== undefined,
  );
}

function fieldValue(value: unknown, passage: string): unknown {
  if (typeof value === 'string') return value.toWellFormed();
  const json = asText(value);
  if (json === '') return '';
  if (json.length <= MAX_NESTED_CHARS) return value;
  const rest = lessPassage(value, passage);
  return asText(rest).length <= MAX_NESTED_CHARS ? rest : shorten(asText(rest), MAX_NESTED_CHARS);
}

function isGiven(value: unknown): boolean {
  return typeof value === 'string' ? value.trim() !== '' : value != null;
}
