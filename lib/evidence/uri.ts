import { hash } from 'node:crypto';

export const URI_TEMPLATE = 'regulations://source/{id}';

/** As a pattern. It takes in one that was mistyped, so that this is refused and not overlooked. */
export const URI = String.raw`regulations://source/\w{1,64}`;

/** The same for the same document and passage. It is no secret: the store decides who may read it. */
export function uriOf(document: string, sha256: string): string {
  return `regulations://source/${hash('sha256', sha256 + document).slice(0, 20)}`;
}

export function isOurUri(text: string): boolean {
  return /^regulations:\/\/source\/[\da-f]{20}$/.test(text);
}

/** The source URIs that a text holds, by first use. */
export function urisIn(text: string): string[] {
  return [...new Set(text.match(new RegExp(URI, 'g')))];
}

/** No document's id holds a zero byte. */
export function answerUriOf(sha256: string): string {
  return uriOf('\0answer', sha256);
}

/** Whether a URI stands for a whole answer, and not for a passage. */
export function isWholeAnswer(uri: string, { sha256 }: { sha256: string }): boolean {
  return uri === answerUriOf(sha256);
}
