import type { NoticeCode } from '../../contract/notice.ts';
import type { ListedVerdict, RecordKind } from '../../contract/record.ts';
import type { Problem } from '../../contract/statement.ts';
import type { Warning } from '../../contract/warning.ts';

interface Facts {
  kind: RecordKind;
  message: string;
  figure?: string;
  source?: number;
  status?: string;
  date?: string;
  document?: string;
}

const named = (source?: number): string => (source ? `Source [${source}]` : 'A source');

const cautions: Record<Warning['code'] | NoticeCode | 'unknown', (facts: Facts) => string> = {
  still_working: () => 'The answer is still being written.',
  no_sources: ({ kind }) =>
    kind === 'passages'
      ? 'The search found no passages. Try other words.'
      : 'The search found no sources, so nothing backs this answer. Do not rely on it.',
  truncated: () => 'This result is long, so some of its text was cut at “…”.',
  unsupported_figure: ({ figure }) => `“${figure}” was not found in the sources.`,
  figure_from_question: ({ figure }) =>
    `“${figure}” comes from the question, and was not found in the sources.`,
  dangling_citation: ({ figure }) => `${figure} cites a source that does not exist.`,
  figures_not_checked: () => 'Some or all of the figures could not be compared with the sources.',
  empty_answer: () => 'The regulation service wrote no answer. Ask again, perhaps in other words.',
  incomplete_answer: () => 'The answer seems to break off before its end. Ask again to get all of it.',
  source_not_in_force: ({ source, status }) =>
    `${named(source)} may not be in force${status ? `: it is marked “${status}”` : ''}. Check which version applies.`,
  ignored_argument: () =>
    'The request had an option that this service does not know, such as a filter. It had no effect.',
  not_recorded: () => 'No record of this was kept. Save a copy if you will need it later.',
  statements_not_checked: () => 'Some or all of the statements could not be compared with the sources.',
  other_language: () =>
    'Some statements are in another language than the sources, so their words were not compared. Compare them yourself.',
  context_truncated: () =>
    'The regulation service cut the passages short before it wrote this answer, so the answer may miss part of them.',
  document_not_returned: ({ document = 'a document' }) =>
    `The question names ${document}, and no source seems to come from it. Check the sources’ titles.`,
  list_incomplete: () => 'The regulation service listed only some of its documents.',
  old_source: ({ source, date }) =>
    `${named(source)} was last retrieved ${date ? `on ${date.slice(0, 10)}` : 'over 30 days ago'}. The law may have changed since.`,
  unknown: ({ message }) => `A note from the service: ${message}`,
};

const verdicts: Record<ListedVerdict | 'unknown', string> = {
  linked: 'The source’s own words',
  reworded: 'Reworded: compare the two',
  closest: 'Closest sentence (older check)',
  differs: 'Differs from the source',
  not_found: 'No close sentence found in the sources',
  not_checked: 'Not checked',
  unknown: 'Compare this with the sources',
};

const problems: Record<Problem | 'unknown', string> = {
  figure: 'A figure does not match the sources',
  mark: 'This stands in another source or clause than the one cited',
  party: 'The source names another party',
  direction: 'A limit points the other way in the source',
  polarity: 'The source differs on what is required, allowed or forbidden',
  quotation: 'The quoted words were not found in the sources',
  document: 'The source is not from the regulation that is named',
  unknown: 'Differs from the source',
};

const statements = (count: number): string => (count === 1 ? '1 statement' : `${count} statements`);

const counts: Record<ListedVerdict, (count: number) => string> = {
  differs: (count) => `${count} ${count === 1 ? 'differs' : 'differ'}`,
  reworded: (count) => `${count} reworded`,
  linked: (count) => `${count} in the source’s words`,
  closest: (count) => `${count} closest sentence (older check)`,
  not_found: (count) => `${count} not found`,
  not_checked: (count) => `${count} not checked`,
};

export const en = {
  cautions,
  verdicts,
  problems,
  counts,

  text: { answer: 'Answer', draft: 'Draft' },
  sources: 'Sources',
  passages: (count: number) => (count === 1 ? '1 passage' : `${count} passages`),
  warnings: 'Warnings',
  first: 'Look at these first',
  statements: (other: boolean): string => (other ? 'The other statements' : 'Statements'),
  chooseOne: 'Choose a statement to see it above its provision.',
  stepThrough: 'Step through them',
  chosen: 'The chosen statement',
  position: (at: number, count: number) => `Statement ${at} of ${count}`,
  previous: 'Previous statement (←)',
  next: 'Next statement (→)',
  close: 'Close (Esc)',
  sourceSays: 'Source',
  otherContext: 'The words are the same, but a heading, a lead-in or a citation around them is not.',
  nothingToQuote: 'No sentence of the sources says this.',
  source: (n: number) => `Source ${n}`,
  page: (page: string) => `p. ${page}`,
  untitled: 'Untitled document',
  image: 'image not shown',
  noAnswer: 'The answer is empty.',
  noPassage: 'The service gave no text for this source.',
  showWhole: 'Show the whole text',
  back: 'Back to the statement',
  details: 'Technical details',
  aboutReworded:
    '“Reworded” means that this is the closest provision and no conflict was seen, but the words are not the same: only a reader can tell whether the meaning is.',
  aboutOlderCheck:
    'An older check made this record. It only found each statement’s closest sentence, which may say something else: compare the two.',
  scope:
    'Figures, limits, quotations and wording were compared with these sources. Meaning and completeness were not: read the source before you rely on a statement.',
  nothingChecked: 'No statement was compared with the sources. Read them before you rely on the text.',
  unlisted: (count: number) => `The text is long, so ${statements(count)} could not be marked.`,
  marksFromZero: 'The answer counts its sources from 0. Here they are counted from 1.',

  searching: 'Searching the regulations. This can take a minute or more.',
  pending: 'The answer is still being written. Ask the same question again to collect it.',
  cancelled: 'The search was cancelled.',
  textOnly:
    'This chat passed on only the text of the result, so nothing can be marked here. To see each statement with its provision, open the record if there is a link to one, or ask on the service’s own page.',
  openRecord: 'Open the record',
  recordAt: 'The record of this answer:',

  kinds: { answer: 'Record of an answer', passages: 'Record of passages', draft: 'Record of a draft' },
  account: 'Account',
  recordId: 'Record id',
  requestId: 'Request id',
  version: 'Service version',
  textHash: 'SHA-256 of the text',
  recordHash: 'SHA-256 of the record',
};

export type Texts = typeof en;
