import { findNodeAtLocation, type Node, parseTree, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { SERVER_NAME } from '../../product.ts';
import type { Entry } from '../../contract/client-entry.ts';

const SINGLE_BACKSLASH = 'a backslash stands alone; write \\\\ or / in a Windows path';
const CAUSES: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  CommaExpected: 'a comma is missing before this point',
  ColonExpected: 'a colon is missing',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  PropertyNameExpected: 'a name in double quotes should stand here',
  ValueExpected: 'a value is missing',
  EndOfFileExpected: 'more text follows the closing }',
  UnexpectedEndOfString: 'a closing quote is missing',
  UnexpectedEndOfComment: 'a comment is never closed',
  InvalidEscapeCharacter: SINGLE_BACKSLASH,
  InvalidUnicode: SINGLE_BACKSLASH,
};

/** Why the entry cannot be added to this text, if it cannot. Quotes nothing: configs hold other servers' keys. */
export function faultIn(text: string, { section, inputs }: Entry): string | undefined {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors[0]) return describe(text, errors[0]);

  if (!root) return undefined;
  if (root.type !== 'object') return 'it must hold one object, { … }';

  const at = (...path: string[]) => findNodeAtLocation(root, path);
  const isOtherThan = (type: string, key: string) => ![type, 'null', undefined].includes(at(key)?.type);
  if (isOtherThan('object', section)) return `"${section}" must be an object, { … }`;
  if (inputs.length > 0 && isOtherThan('array', 'inputs')) return '"inputs" must be a list, [ … ]';
  // Clients read the last of two equal keys, and an edit would go to the first.
  const twice = [root, at(section), at(section, SERVER_NAME)].flatMap(repeatedKeys)[0];
  return twice && `at ${placeOf(text, twice.offset)}, a name stands for the second time; merge the two`;
}

function repeatedKeys(object: Node | undefined): Node[] {
  const keys =
    object?.type === 'object' ? (object.children ?? []).flatMap(({ children }) => children?.[0] ?? []) : [];
  return keys.filter((key, i) => keys.findIndex(({ value }) => value === key.value) < i);
}

function placeOf(text: string, offset: number): string {
  const lines = text.slice(0, offset).split(/\r\n|\r|\n/);
  return `line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
}

function describe(text: string, { error, offset, length }: ParseError): string {
  const cause = CAUSES[printParseErrorCode(error)] ?? strayText(text.slice(offset, offset + length));
  return `at ${placeOf(text, offset)}, ${cause}`;
}

function strayText(token: string): string {
  if (/^['“”‘’＂]/.test(token)) return 'JSON needs straight double quotes (")';
  if (/^[，：｛｝［］]/.test(token)) return 'a full-width punctuation mark must be a plain one';
  if (/^\s/.test(token)) return 'a full-width or non-breaking space must be a plain one';
  return 'this is not JSON; names and text need double quotes';
}
