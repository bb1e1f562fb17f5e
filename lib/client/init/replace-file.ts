import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, resolve } from 'node:path';
import { errorCode } from '../../errors.ts';

/**
 * Writes a file so that a crash leaves the old content or the new. Links, mode and owner stay.
 * Not write-file-atomic, which ignores a short write: on a full disk it would put half a config in place.
 */
export function replaceFile(path: string, content: string | Uint8Array): void {
  const target = followLinks(path);
  const draft = `${target}.${randomUUID().slice(0, 8)}.tmp`;
  fs.mkdirSync(dirname(target), { recursive: true });
  try {
    create(draft, content, fs.statSync(target, { throwIfNoEntry: false }));
    fs.renameSync(draft, target);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

/** Saves a file's bytes under the first free name of FILE.bak, FILE.2.bak and so on, and returns it. */
export function backUp(path: string, bytes: Uint8Array): string {
  for (let n = 1; ; n++) {
    const backup = n === 1 ? `${path}.bak` : `${path}.${n}.bak`;
    try {
      create(backup, bytes, fs.statSync(path));
      return backup;
    } catch (error) {
      if (errorCode(error) !== 'EEXIST') throw error;
    }
  }
}

/** A config holds other servers' keys, so its copy is never more readable than it is. */
function create(path: string, content: string | Uint8Array, like: fs.Stats | undefined): void {
  const file = fs.openSync(path, 'wx', like ? 0o600 : 0o666);
  try {
    fs.writeFileSync(file, content);
    if (like && process.getuid?.() === 0) fs.fchownSync(file, like.uid, like.gid);
    if (like) fs.fchmodSync(file, like.mode & 0o777);
    fs.fsyncSync(file);
  } finally {
    fs.closeSync(file);
  }
}

/** Unlike `realpath`, also follows a link to a file that does not exist yet. */
function followLinks(path: string): string {
  try {
    return fs.realpathSync(path);
  } catch (error) {
    if (errorCode(error) !== 'ENOENT') throw error;
    if (!fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
    return followLinks(resolve(fs.realpathSync(dirname(path)), fs.readlinkSync(path)));
  }
}
