// The volume behind RECORDS_DIR may be full, read-only, gone or silent. That must fail only what needs it.
import { errorCode, errorMessage } from '../../errors.ts';

// An operation that hangs keeps one of libuv's four threads, and host names are looked up on the same ones.
const SLOTS = 2;
const READ_MS = 5000;

/** Nothing on the volume can be reached, as against one file of it. */
export class VolumeError extends Error {
  override name = 'VolumeError';
}

/** Runs file operations a few at a time, each with a deadline. */
export class Volume {
  isClosed = false;
  readonly #waiting = new Set<() => void>();
  #running = 0;
  #overdue = 0;

  /** Past its deadline, an operation that has not begun never does. One that has cannot be stopped, and keeps its slot. */
  run<T>(operation: () => Promise<T>, ms = READ_MS): Promise<T> {
    if (this.isClosed) return Promise.reject(new VolumeError('the sidecar is stopping'));
    if (this.#overdue === SLOTS) return Promise.reject(new VolumeError('its volume does not answer'));
    return new Promise((resolve, reject) => {
      let overdue = false;
      const timer = setTimeout(() => {
        overdue = !this.#waiting.delete(begin);
        if (overdue) this.#overdue++;
        reject(new VolumeError(`its volume did not answer within ${ms / 1000} s`));
      }, ms).unref();
      const end = (): void => {
        clearTimeout(timer);
        if (overdue) this.#overdue--;
        this.#running--;
        this.#waiting.values().next().value?.();
      };
      const begin = (): void => {
        this.#waiting.delete(begin);
        this.#running++;
        void operation().then(resolve, reject).then(end);
      };
      if (this.#running < SLOTS) begin();
      else this.#waiting.add(begin);
    });
  }
}

export interface Fault {
  /** Follows "RECORDS_DIR cannot be written:". */
  cause: string;
  fix: string;
  /** No wait would help, so it stops the start. */
  misconfigured?: true;
}

const FAULTS: (Fault & { codes: string[] })[] = [
  {
    codes: ['ENOSPC', 'EDQUOT'],
    cause: 'its volume is full',
    fix: 'Enlarge the volume, or set RECORDS_DAYS to delete old records.',
  },
  { codes: ['EROFS'], cause: 'its volume is read-only', fix: 'Mount a volume there that can be written.' },
  {
    codes: ['EACCES'],
    cause: 'this user has no permission',
    fix: 'Name a folder that the user who runs serve may write to, and check that its volume is mounted.',
    misconfigured: true,
  },
  {
    codes: ['ENOTDIR', 'EEXIST', 'ELOOP', 'ENAMETOOLONG'],
    cause: 'it is not a folder',
    fix: 'Name a folder, or a path where one can be made.',
    misconfigured: true,
  },
  {
    codes: ['EPERM', 'ENOTSUP', 'ENOSYS', 'EXDEV'],
    cause: 'its file system refuses a write or a hard link',
    fix: 'Name a folder on a file system that has hard links.',
    misconfigured: true,
  },
];

export function faultOf(error: unknown): Fault {
  const code = errorCode(error);
  const known = FAULTS.find(({ codes }) => code && codes.includes(code));
  if (!known) return { cause: code ?? errorMessage(error), fix: 'Check the volume and its mount.' };
  return { cause: `${known.cause} (${code})`, fix: known.fix, misconfigured: known.misconfigured };
}
