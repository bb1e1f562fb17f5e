export interface Section {
  /** The article's number or the section's heading, where the text has one. */
  heading?: string;
  /** The nearest heading above, such as the chapter. It is searched, not shown. */
  context: string;
  text: string;
}

/** Five such passages and an answer fit the default result budget uncut. */
export const MAX_PASSAGE_CHARS = 2000;

const NUMERAL = '[〇零一二两三四五六七八九十百千\\d０-９]+';
const MARKDOWN_HEADING = /^#{1,6}\s+(.+)/;
const CHAPTER = new RegExp(`^第${NUMERAL}[编章节](?:\\s.{0,40})?$`);
// A wrapped line may start with a reference ("第五条规定的…"), so a space or punctuation must follow.
export const CLAUSE = new RegExp(
  `^(?:\\*\\*)?(第${NUMERAL}条(?:之${NUMERAL})?|§ ?\\d+(?:\\.\\d+)*|(?:Article|Section) \\d+|S\\d+(?:\\.\\d+)*|\\d+(?:\\.\\d+)+)\\.?(?:\\*\\*|[\\s:：【（]|$)`,
);

/** Cuts a regulation into one section per article, numbered clause or heading. */
export function splitDocument(source: string): { title?: string; sections: Section[] } {
  const lines = withoutMarkup(source)
    .split(/\r\n?|\n/)
    .map((line) => line.trim())
    .filter(Boolean);
  const title = MARKDOWN_HEADING.exec(lines[0] ?? '')?.[1];
  const drafts: { heading?: string; context: string; lines: string[] }[] = [{ context: '', lines: [] }];
  let context = '';
  for (const line of title === undefined ? lines : lines.slice(1)) {
    const heading = MARKDOWN_HEADING.exec(line)?.[1] ?? CHAPTER.exec(line)?.[0];
    const clause = CLAUSE.exec(line)?.[1];
    if (heading !== undefined) {
      context = heading;
      drafts.push({ heading, context: '', lines: [] });
    } else if (clause !== undefined) {
      drafts.push({ heading: clause, context, lines: [line] });
    } else {
      drafts.at(-1)?.lines.push(line);
    }
  }
  const sections = drafts.flatMap(({ lines, ...place }) => pack(lines).map((text) => ({ ...place, text })));
  return { title, sections };
}

function withoutMarkup(source: string): string {
  return source.replace(/^---\r?\n[\w-]+:[^]*?\n---\r?\n/, '').replace(/<!--[^]*?-->/g, '');
}

/** One text, or several where the section is too long: cut between paragraphs, else between sentences. */
function pack(lines: string[]): string[] {
  const texts: string[] = [];
  let text = '';
  for (const piece of lines.flatMap((line) => pieces(`${line}\n`))) {
    if (text.length + piece.length > MAX_PASSAGE_CHARS) {
      texts.push(text);
      text = '';
    }
    text += piece;
  }
  return [...texts, text].map((each) => each.trim()).filter(Boolean);
}

function pieces(line: string): string[] {
  if (line.length <= MAX_PASSAGE_CHARS) return [line];
  // Half the limit, because a code point may take two units.
  const run = new RegExp(`[^]{1,${MAX_PASSAGE_CHARS / 2}}`, 'gu');
  return line.split(/(?<=[。；！？]|[.;!?] )/).flatMap((sentence) => sentence.match(run) ?? []);
}
