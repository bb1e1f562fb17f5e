// The one way into this folder. `examine.ts` shows the steps of the check.
export { examine, unchecked } from './examine.ts';
export type { Job } from './present/checked.ts';
export type { Evidence } from './present/index.ts';
export { draftMarkdown, quote, resultMarkdown, titleOf } from './present/markdown.ts';
export { asReplySource, type WholeText, wholeTextOf } from './present/sources.ts';
export * from './read/fields/layers.ts';
export * from './read/fields/locator.ts';
export * from './read/fields/status.ts';
export { wholeValue } from './read/figures/chinese-numerals.ts';
export { clausesIn, hasMarks, marksOf, markupIn, plainText } from './read/survey.ts';
export { hasNoAnswer, type Reply, type ReplySource, withoutReasoning } from './reply.ts';
export { answerUriOf, isOurUri, isWholeAnswer, URI_TEMPLATE, urisIn } from './uri.ts';
