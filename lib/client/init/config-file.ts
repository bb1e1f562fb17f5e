import * as fs from 'node:fs';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { CommandFailure, errorCode, errorMessage, UsageError } from '../../errors.ts';
import { decodeFile } from '../../text/decode.ts';
import type { Entry } from '../../contract/client-entry.ts';
import { faultIn } from './fault.ts';
import { mergeEntry, type Merged } from './merge.ts';

export interface Edit extends Merged {
  changed: boolean;
  backup?: string;
  /** The file was in another encoding than plain UTF-8. */
  converted?: boolean;
}

const BY_HAND = 'Or add --print, and paste the entry in by hand.';

/**
 * Adds the entry to a config file, or leaves the file untouched and throws.
 * The result is always UTF-8 without a byte order mark: Claude Desktop reads nothing else.
 */
export function addToConfig(path: string, entry: Entry): Edit {
  try {
    const bytes = read(path);
    const text = decode(path, bytes ?? Buffer.alloc(0));
    const fault = faultIn(text, entry);
    if (fault) throw new UsageError(`${path} was not changed: ${fault}. Correct that and run init again.`);

    const merged = mergeEntry(text, entry);
    if (bytes?.equals(Buffer.from(merged.text))) return { ...merged, changed: false };
    const backup = bytes ? replace(path, merged.text) : create(path, merged.text);
    return { ...merged, changed: true, backup, converted: bytes && !bytes.equals(Buffer.from(text)) };
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
    throw new CommandFailure(
      `${path} was not changed (${errorMessage(error)}). Close the client, check that you may write to the file and its folder, and run init again. ${BY_HAND}`,
    );
  }
}

function read(path: string): Buffer | undefined {
  const stats = fs.statSync(path, { throwIfNoEntry: false });
  if (stats && !stats.isFile())
    throw new UsageError(`${path} is not a file. Give --file the config file itself.`);
  return stats && fs.readFileSync(path);
}

function decode(path: string, bytes: Buffer): string {
  const file = decodeFile(bytes);
  // The ü of a Western code page and the letter after it also pass as one GBK character.
  const mayBeWestern = /(?<![\x80-\xff])[\x80-\xff](?![\x80-\xff])/.test(bytes.toString('latin1'));
  if (file && !(file.encoding === 'GB18030' && mayBeWestern)) return file.text;
  throw new UsageError(
    `${path} was not changed: its encoding is not clearly UTF-8, UTF-16 or GBK. Save it as UTF-8 and run init again. ${BY_HAND}`,
  );
}

function create(path: string, text: string): undefined {
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(path, text);
}

/** Returns the backup, which takes the first free name of FILE.bak, FILE.2.bak and so on. */
function replace(path: string, text: string): string {
  // A rename would replace a read-only file without asking.
  fs.accessSync(path, fs.constants.W_OK);
  let backup = `${path}.bak`;
  for (let n = 2; fs.existsSync(backup); n++) backup = `${path}.${n}.bak`;
  fs.copyFileSync(path, backup, fs.constants.COPYFILE_EXCL);
  writeFileAtomic.sync(path, text);
  // The library does not notice when a full disk takes only a part.
  if (fs.statSync(path).size === Buffer.byteLength(text)) return backup;
  fs.renameSync(backup, fs.realpathSync(path));
  throw new CommandFailure(`${path} was not changed: the disk is full. Make room, and run init again.`);
}
