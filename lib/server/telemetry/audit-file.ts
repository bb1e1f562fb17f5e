import { closeSync, constants, fstatSync, ftruncateSync, openSync, readSync, writeSync } from 'node:fs';
import { resolve } from 'node:path';
import { errorCode, UsageError } from '../../errors.ts';
import { type LineSink, wholeLines } from './line-sink.ts';

const OWNER_AND_GROUP = 0o640;
// Non-blocking, since the file may be a pipe, such as /dev/stdout.
const APPEND = constants.O_WRONLY | constants.O_APPEND | constants.O_CREAT | constants.O_NONBLOCK;

/** Opens the file for each line: that follows any kind of rotation with no signal, for some microseconds a call. */
export function openAuditFile(name: string): LineSink {
  const path = resolve(name);
  try {
    // A crash can leave half a line, which must not swallow the next one.
    append(path, Buffer.from(endsMidLine(path) ? '\n' : ''));
  } catch (error) {
    throw new UsageError(
      `AUDIT_LOG cannot be written: "${path}" (${errorCode(error)}). Name a file in a folder that exists and that this user may write to.`,
    );
  }
  return wholeLines((bytes) => append(path, bytes));
}

function append(path: string, bytes: Buffer): number {
  const fd = openSync(path, APPEND, OWNER_AND_GROUP);
  try {
    const written = writeSync(fd, bytes);
    if (written === bytes.length || !takeBack(fd, written)) return written;
    throw Object.assign(new Error('The disk is full.'), { code: 'ENOSPC' });
  } finally {
    closeSync(fd);
  }
}

/** Cuts off the part of a line that a full disk took. False for a pipe or an append-only file. */
function takeBack(fd: number, written: number): boolean {
  try {
    ftruncateSync(fd, fstatSync(fd).size - written);
    return true;
  } catch {
    return false;
  }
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
