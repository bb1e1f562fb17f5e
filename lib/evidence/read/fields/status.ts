// Whether a source's own fields say that its regulation no longer applies.
import { type Fields, layersOf } from './layers.ts';

const MAX_STATUS_CHARS = 200;

const STATUS_KEY = /(?:status|^(?:doc_|document_|legal_)?state|validity|状态|时效性?|效力|有效性)$/i;

const ENDED =
  /[废廢][止除]|作[废廢]|失效|无效|[过過]期|撤销|停止(?:执行|施行|实施)|被[^，。；]{0,40}?(?:代替|替代|取代)|已(?:代替|替代|取代)$|\b(?:repealed|super[sc]eded|revoked|rescinded|withdrawn|abolished|annulled|obsolete|deprecated|expired|replaced(?= by|$)|(?:not|no longer) (?:in force|in effect|valid|effective))\b/i;
/** Before such a word, these say that it has not happened. */
const NOT_YET = /[未非没沒不将將拟待]|\b(?:not|non|never|be|pending)\b/i;
/** What follows these is about an earlier edition. */
const IN_FORCE =
  /^(?:现行|現行|有效(?!期)|(?:current|active|in force|valid|effective)\b(?! (?:until|from|to)\b))/i;

/** A library with no field for it marks the title, with one word in brackets. */
const IN_TITLE = /(?<=[（(【[])(?:已?\p{Script=Han}{2}|[a-z]{7,10})(?=[）)】\]])/giu;

export function isStatusKey(name: string): boolean {
  return STATUS_KEY.test(name);
}

/** A source may have several, such as its indexing's and its regulation's. One that ends it comes first. */
export function statusOf(fields: Fields): string | undefined {
  const statuses = layersOf(fields)
    .flatMap((layer) => Object.entries(layer))
    .flatMap(([name, value]) => (isStatusKey(name) ? value : []))
    .filter((status) => typeof status === 'string')
    .map((status) => status.slice(0, MAX_STATUS_CHARS).toWellFormed());
  const inTitle = typeof fields.doc_title === 'string' ? (fields.doc_title.match(IN_TITLE) ?? []) : [];
  return [...statuses, ...inTitle].find(saysNotInForce) ?? statuses[0];
}

export function saysNotInForce(status: string): boolean {
  const words = status.replace(/[\s_-]+|(?<=[a-z])(?=[A-Z])/g, ' ').trim();
  if (IN_FORCE.test(words)) return false;
  return words.split(/[,;，；。()（）]/).some((clause) => {
    const at = clause.trimEnd().search(ENDED);
    return at !== -1 && !NOT_YET.test(clause.slice(0, at));
  });
}
