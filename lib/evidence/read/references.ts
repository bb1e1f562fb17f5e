import { LIST_MARKER, MARKED } from './split.ts';

const TITLE =
  /^(?:参考|引用|资料|信息)?(?:文献|资料|来源|文档|文件|法规|出处|引用|参考)(?:列表)?(?:[:：]|$)|^(?:references?|sources?|citations?|bibliography|works cited)(?: used| cited)?(?:[:：]|$)/i;
const ORNAMENT = /^[\p{Extended_Pictographic}\ufe0f ]+/u;
const ENTRY = new RegExp(`^(?:(?:${LIST_MARKER}) ?)?${MARKED}`);
// An entry names a document. One that lays down a rule is a claim, wherever it stands.
const RULE = /应当|必须|不得|可以|[应须][在于]|[为是] ?\d|罚款|\b(?:must|shall|may not|is|are)\b/;
const FILE_OR_TITLE = /《|\.(?:pdf|docx?|md|txt|html?|xlsx?)\b|https?:/i;
const MAX_LINES = 100;
const MAX_LINE_CHARS = 300;

/** Where the list of references at the end of an answer starts, or the answer's length if it has none. */
export function referencesStart(text: string): number {
  let [start, end] = [text.length, text.trimEnd().length];
  let allMarked = true;
  for (let count = 0; count < MAX_LINES; count++) {
    const from = text.lastIndexOf('\n', end - 1) + 1;
    const line = text.slice(from, end).trim();
    if (from === 0 || line.length > MAX_LINE_CHARS || RULE.test(line)) break;
    if (TITLE.test(line.replace(ORNAMENT, ''))) return from;
    // Without a title, only lines such as "[1] rules.pdf" are known to be references.
    allMarked &&= line === '' || (ENTRY.test(line) && FILE_OR_TITLE.test(line));
    if (allMarked) start = from;
    end = from - 1;
  }
  return start;
}
