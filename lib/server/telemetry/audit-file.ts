import { appendFileSync, closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { resolve } from 'node:path';
import { errorCode, UsageError } from '../../errors.ts';
import type { LineSink } from './log.ts';

const OWNER_AND_GROUP = 0o640;

/** Opens the file for each line: that follows any kind of rotation with no signal, for some microseconds a call. */
export function openAuditFile(name: string): LineSink {
  const path = resolve(name);
  let mayBeTorn = false;

  function append(text: string): void {
    // A full disk or a crash can leave half a line, which must not swallow the next one.
    const prefix = mayBeTorn && endsMidLine(path) ? '\n' : '';
    mayBeTorn = true;
    appendFileSync(path, prefix + text, { mode: OWNER_AND_GROUP });
    mayBeTorn = false;
  }

  try {
    append(endsMidLine(path) ? '\n' : '');
  } catch (error) {
    throw new UsageError(
      `AUDIT_LOG cannot be written: "${path}" (${errorCode(error)}). Name a file in a folder that exists and that this user may write to.`,
    );
  }
  return { write: append };
}

function endsMidLine(path: string): boolean {
  let fd: number | undefined;
  try {
    fd = openSync(path, 'r+');
    const { size } = fstatSync(fd);
    const last = Buffer.alloc(1);
    return size > 0 && readSync(fd, last, 0, 1, size - 1) === 1 && last.toString() !== '\n';
  } catch {
    // Missing or append-only. The write that follows reports any real fault.
    return false;
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}
