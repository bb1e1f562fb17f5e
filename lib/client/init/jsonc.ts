import { applyEdits, modify, parse, type JSONPath } from 'jsonc-parser';
import { isRecord } from '../../text/json.ts';
import { valueAt } from '../link/json-rpc.ts';

/** The value at a path in JSON that may have comments. */
export function readAt(text: string, ...path: string[]): unknown {
  return valueAt(parse(text), ...path);
}

/** Sets the value at a path, or with `undefined` removes it. A number at the path's end inserts into a list. */
export function editAt(text: string, path: JSONPath, value: unknown): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const edits = modify(text, path, value, {
    formattingOptions: { insertSpaces: !indent.includes('\t'), tabSize: indent.length },
    // At the end, the new member would reformat its neighbour, and take its comment.
    getInsertionIndex: () => 0,
    isArrayInsertion: true,
  });
  return applyEdits(text, edits);
}

/** Sets an object's member. What stands in the object's place, such as `null`, gives way. */
export function setMember(text: string, path: string[], key: string, value: unknown): string {
  return isRecord(readAt(text, ...path))
    ? editAt(text, [...path, key], value)
    : editAt(text, path, { [key]: value });
}
