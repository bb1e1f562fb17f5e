import { cautionLines } from '../cautions.tsx';
import type { ExportJob } from '../export-job.ts';
import { exportTextsIn } from '../export-texts.ts';
import { kindOf } from '../shown.ts';
import { textsIn } from '../texts/texts.ts';
import { timeText } from '../time.ts';
import { flat, passageOf, writtenIn } from './lines.ts';
import type { Cell, Sheet } from './xlsx.ts';

/** What the record is and how to read its verdicts, and then its whole texts with their hashes. */
export function sourcesSheet({ record, sha256, url, language, timeZone }: ExportJob): Sheet {
  const [texts, own] = [textsIn(language), exportTextsIn(language)];
  const { display, asked_by: asker } = record;
  const kind = kindOf(record);
  const notes = [
    display.v === 1 && texts.aboutOlderCheck,
    display.counts.reworded && texts.aboutReworded,
    display.statements.length > 0 && texts.scope,
    kind === 'answer' && own.byModel,
    own.aboutHashes,
  ];
  const facts: [name: string, value: Cell][] = [
    [texts.kinds[kind], record.question],
    ...cautionLines(record, display, language).map((line): [string, Cell] => [texts.warnings, line]),
    [texts.account, asker.username ?? asker.user],
    [own.time, timeText(record.time, timeZone)],
    [texts.recordId, record.id],
    [own.link, url],
    [texts.recordHash, sha256],
    [own.note, notes.filter(Boolean).join('\n')],
  ];
  const passages = record.sources.map(({ sha256 }, i) => {
    const { title, clause, page, status } = display.sources[i] ?? {};
    const citation = [`[${i + 1}] ${title || texts.untitled}`, clause, page && texts.page(page), status];
    return [citation.filter(Boolean).join('\n'), flat(passageOf(record, i + 1)) || texts.noPassage, sha256];
  });
  const heading = (text: string): Cell => ({ text, look: 'header' });
  return {
    name: own.sourcesSheet,
    widths: [32, 110, 36],
    rows: [
      ...facts.map(([name, value]) => [heading(name), value]),
      [],
      [texts.sources, own.wholeText, 'SHA-256'].map(heading),
      ...passages,
      ...(kind === 'passages' ? [] : [[heading(texts.text[kind]), writtenIn(record), record.answer_sha256]]),
    ],
  };
}
