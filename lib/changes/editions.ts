// Whether two passages come from one document, or from two editions of it.
import type { ReplySource } from '../evidence/index.ts';

type Named = Pick<ReplySource, 'id' | 'title'>;

// Not the 2025 of GB/T 2025, which is the standard's number.
const YEAR = /(?<![\da-z.]|\b(?:gb|t|iso|iec|en) ?)(?:19|20)\d\d(?![\da-z])/g;
/** A standard keeps its number when a new edition changes its name. */
const STANDARD = /\b[a-z][a-z/ ]{1,8}\d[\d.]*(?= ?[-—–:_] ?(?:19|20)\d\d\b)/;
const EDITION_WORDS =
  /\.(?:pdf|docx?|md|txt|html?)$|中华人民共和国|年(?:\d+月(?:\d+日)?)?|第.{1,2}[版次]|修[订正改]|版|现行|已?废止|\b(?:rev(?:ision)?|v(?:ersion)?)\.? ?\d+|\b(?:edition|revised|amended)\b/g;

/** The same for all passages of one edition. */
export function editionOf({ id, title }: Named): string {
  return JSON.stringify([id, title]);
}

/** `newer` is also an edition of unknown age, such as the same title with another id. An older one is neither. */
export function kinship(old: Named, later: Named): 'own' | 'newer' | undefined {
  const [was, now] = [read(old), read(later)];
  const sameId = old.id !== undefined && old.id === later.id;
  if (was.year && now.year && now.year < was.year) return undefined;
  if (editionOf(old) === editionOf(later) || (sameId && was.year === now.year)) return 'own';
  const sameName = was.name !== '' && was.name === now.name;
  return sameId || sameName || (was.standard && was.standard === now.standard) ? 'newer' : undefined;
}

function read({ id = '', title }: Named): { name: string; standard?: string; year?: string } {
  const words = (title || id).normalize('NFKC').toLowerCase();
  const bare = (text: string) => text.replace(/[^\p{L}\p{N}.]|\.(?!\d)/gu, '');
  const standard = STANDARD.exec(words)?.[0];
  return {
    name: bare(words.replace(YEAR, '').replace(EDITION_WORDS, '')),
    standard: standard && bare(standard),
    year: words.match(YEAR)?.sort().at(-1),
  };
}
