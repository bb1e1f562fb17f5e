// A source as a result gives it, as a record keeps it, and as it comes back from either.
import { OUR_SOURCE_FIELDS, type Source as Given } from '../../contract/result.ts';
import { shorten } from '../../text/cut.ts';
import { clausesOf, pageOf } from '../read/fields/locator.ts';
import { saysNotInForce, statusOf } from '../read/fields/status.ts';
import type { Source } from '../read/sources.ts';
import type { ReplySource } from '../reply.ts';
import { boundFields, passedFields } from './source-fields.ts';

const MAX_LABEL_CHARS = 200;

/** A whole passage, or a whole answer that had to be cut. */
export interface WholeText {
  text: string;
  sha256: string;
  doc_id?: string;
  doc_title?: string;
  clause?: string;
  page?: string;
  status?: string;
}

export const label = (text: string | undefined): string | undefined => text && shorten(text, MAX_LABEL_CHARS);

/** `passages` are their texts as the budget has cut them. The order stays the backend's. */
export function shapeSources(sources: Source[], passages: string[]) {
  const shaped = sources.map((source, i) => {
    const { n, score, uri, sha256, clause, page, status } = source;
    const { doc_id, doc_title, passed, cut } = boundFields(source, sources.length);
    const text = passages[i] ?? '';
    const given: Given = {
      n,
      doc_id,
      doc_title,
      score,
      text,
      truncated: text !== source.text || undefined,
      uri,
      sha256,
      ...passed,
    };
    const whole = {
      text: source.text,
      sha256,
      doc_id,
      doc_title,
      clause: label(clause),
      page: label(page),
      status: label(status),
    };
    return { given, whole, cut };
  });
  // A repealed and a current source with the same text share a URI. The later entry wins, and must be the repeal.
  const ended = ({ whole }: (typeof shaped)[number]) => Number(saysNotInForce(whole.status ?? ''));
  const byUri = new Map(
    shaped
      .toSorted((a, b) => ended(a) - ended(b))
      .map(({ given, whole }): [string, WholeText] => [given.uri, whole]),
  );
  return {
    sources: shaped.map(({ given }) => given),
    wholeTexts: [...byUri],
    fieldsCut: shaped.some(({ cut }) => cut),
  };
}

export function wholeSource({ n, id, title, score, text, uri, sha256, fields }: Source): Given {
  return {
    n,
    doc_id: id,
    doc_title: title,
    score,
    text,
    uri,
    sha256,
    ...Object.fromEntries(passedFields(fields)),
  };
}

/** A record's source, as the citations keep it. */
export function wholeTextOf(source: Given): WholeText {
  const { text, sha256, doc_id, doc_title } = source;
  const clause = clausesOf(source).join(', ') || undefined;
  return { text, sha256, doc_id, doc_title, clause, page: pageOf(source), status: statusOf(source) };
}

/** A passage that was given out before, from the citations or from a record. */
export function asReplySource(passage: WholeText | Given, uri?: string): ReplySource {
  const { text, doc_id: id, doc_title: title } = passage;
  if ('n' in passage) {
    const fields = Object.entries(passage).filter(([name]) => !OUR_SOURCE_FIELDS.has(name));
    return { id, title, text, uri: uri ?? passage.uri, fields };
  }
  // A bare clause number is known only when it stands alone.
  const [clause_number, ...rest] = passage.clause?.split(', ') ?? [];
  const { page, status } = passage;
  const fields = Object.entries({ clause_number, section_title: rest.join(', '), page, status });
  return { id, title, text, uri, fields: fields.filter(([, value]) => value) };
}
