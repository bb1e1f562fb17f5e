import { accessSync, constants, readFileSync, statSync } from 'node:fs';
import { CommandFailure, errorCode, errorMessage, UsageError } from '../../errors.ts';
import { decodeFile, type DecodedFile } from '../../text/decode.ts';
import type { Entry } from '../../contract/client-entry.ts';
import { faultIn } from './fault.ts';
import { mergeEntry, type Merged } from './merge.ts';
import { backUp, replaceFile } from './replace-file.ts';

export interface Edit extends Merged {
  changed: boolean;
  backup?: string;
  /** The file's earlier encoding, unless that was plain UTF-8. */
  convertedFrom?: string;
}

const BY_HAND = 'Or add --print, and paste the entry in by hand.';

/**
 * Adds the entry to a config file, or leaves the file untouched and throws.
 * The result is always UTF-8 without a byte order mark: Claude Desktop reads nothing else.
 */
export function addToConfig(path: string, entry: Entry): Edit {
  try {
    const bytes = read(path);
    const file = decode(path, bytes ?? Buffer.alloc(0));
    const fault = faultIn(file.text, entry);
    if (fault) throw new UsageError(`${path} was not changed: ${fault}. Correct that and run init again.`);

    const merged = mergeEntry(file.text, entry);
    if (bytes?.equals(Buffer.from(merged.text))) return { ...merged, changed: false };
    // A rename would replace a read-only file without asking.
    if (bytes) accessSync(path, constants.W_OK);
    const backup = bytes && backUp(path, bytes);
    replaceFile(path, merged.text);
    return { ...merged, changed: true, backup, convertedFrom: unusualEncoding(file) };
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
    throw new CommandFailure(
      `${path} was not changed (${errorMessage(error)}). Close the client, check that you may write to the file and its folder, and run init again. ${BY_HAND}`,
    );
  }
}

function read(path: string): Buffer | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats && !stats.isFile())
    throw new UsageError(`${path} is not a file. Give --file the config file itself.`);
  return stats && readFileSync(path);
}

function decode(path: string, bytes: Buffer): DecodedFile {
  const file = decodeFile(bytes);
  // The ü of a Western code page and the letter after it also pass as one GBK character.
  const mayBeWestern = /(?<![\x80-\xff])[\x80-\xff](?![\x80-\xff])/.test(bytes.toString('latin1'));
  if (file && !(file.encoding === 'gb18030' && mayBeWestern)) return file;
  throw new UsageError(
    `${path} was not changed: its encoding is not clearly UTF-8, UTF-16 or GBK. Save it as UTF-8 and run init again. ${BY_HAND}`,
  );
}

function unusualEncoding({ encoding, bom }: DecodedFile): string | undefined {
  if (encoding === 'utf-8') return bom ? 'UTF-8 with a byte order mark' : undefined;
  return encoding === 'gb18030' ? 'GBK' : 'UTF-16';
}
