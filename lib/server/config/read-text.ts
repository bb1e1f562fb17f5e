import { readFileSync } from 'node:fs';
import { errorCode, UsageError } from '../../errors.ts';
import { decodeFile } from '../../text/decode.ts';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file. Check the path',
  EACCES: 'this user may not read it. Check its owner and mode',
  EISDIR: 'it is a folder. Name a file',
};

/** Reads a file that the operator named. `label` stands for it in the UsageError that says why it cannot be read. */
export function readText(path: string, label = `"${path}"`): { text: string; encoding: string } {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    const code = errorCode(error) ?? 'unknown error';
    throw new UsageError(`${label} cannot be read: ${CAUSES[code] ?? code}.`);
  }
  const file = decodeFile(bytes);
  if (!file) throw new UsageError(`${label} is not a text file. Save it as UTF-8.`);
  return file;
}
