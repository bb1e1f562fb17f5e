// Whether two passages come from one document, or from two editions of it.
import type { ReplySource } from '../evidence/index.ts';

type Named = Pick<ReplySource, 'id' | 'title'>;

// Not the 2025 of GB/T 2025, nor the 2018 of 2018/858, which are numbers.
const YEAR = /(?<![\da-z.]|\b(?:gb|t|iso|iec|en) ?)(?:19|20)\d\d(?![\da-z]|\/\d{3})/g;
const REVISION = /\b(?:rev(?:ision)?|v(?:ersion)?)\.? ?(\d+)|\b(\d+) series(?: of amendments)?/;
const DRAFT = /征求意见|草案|送审稿|报批稿|\b(?:draft|proposal|proposed)\b/;
/** A standard keeps its number when a new edition changes its name. */
const STANDARD = /\b[a-z][a-z/ ]{1,8}\d[\d.]*(?= ?[-—–:_] ?(?:19|20)\d\d\b)/;
const EDITION_WORDS =
  /\.(?:pdf|docx?|md|txt|html?)$|中华人民共和国|年(?:\d+月(?:\d+日)?)?|第.{1,2}[版次]|修[订正改]|版|现行|已?废止|\b(?:edition|revised|amended)\b/g;

/** The same for all passages of one edition. */
export function editionOf({ id, title }: Named): string {
  return JSON.stringify([id, title]);
}

/** `newer` is also an edition of unknown age, such as the same title with another id. An older one, or a draft, is neither. */
export function kinship(old: Named, later: Named): 'own' | 'newer' | undefined {
  const [was, now] = [read(old), read(later)];
  const sameId = old.id !== undefined && old.id === later.id;
  if (was.year && now.year && now.year < was.year) return undefined;
  if ((was.year === now.year && now.revision < was.revision) || (now.draft && !was.draft)) return undefined;
  if (
    editionOf(old) === editionOf(later) ||
    (sameId && was.year === now.year && !(now.revision > was.revision))
  )
    return 'own';
  const sameName = was.name !== '' && was.name === now.name;
  return sameId || sameName || (was.standard && was.standard === now.standard) ? 'newer' : undefined;
}

function read({ id = '', title }: Named) {
  const words = (title || id).normalize('NFKC').toLowerCase();
  const bare = (text: string) => text.replace(/[^\p{L}\p{N}.]|\.(?!\d)/gu, '');
  const standard = STANDARD.exec(words)?.[0];
  return {
    name: bare(words.replace(YEAR, '').replace(REVISION, '').replace(EDITION_WORDS, '')),
    standard: standard && bare(standard),
    year: words.match(YEAR)?.sort().at(-1),
    // NaN, which is neither before nor after any, if there is none.
    revision: Number(REVISION.exec(words)?.slice(1).join('')),
    draft: DRAFT.test(words),
  };
}
