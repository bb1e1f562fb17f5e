import { hash } from 'node:crypto';

export const URI_TEMPLATE = 'regulations://source/{id}';

const URI = /^regulations:\/\/source\/[\da-f]{20}$/;

/** The same for the same document and passage. It is no secret: the store decides who may read it. */
export function uriOf(document: string, sha256: string): string {
  return `regulations://source/${hash('sha256', sha256 + document).slice(0, 20)}`;
}

export function isOurUri(text: string): boolean {
  return URI.test(text);
}

/** No document's id holds a zero byte. */
export function answerUriOf(sha256: string): string {
  return uriOf('\0answer', sha256);
}

/** Whether a URI stands for a whole answer, and not for a passage. */
export function isWholeAnswer(uri: string, { sha256 }: { sha256: string }): boolean {
  return uri === answerUriOf(sha256);
}
