const LINGER_MS = 2000;

/** A file operation on a volume that hangs cannot be cancelled, and even `process.exit` waits for it. */
export function endIfStuck(): void {
  setTimeout(() => process.kill(process.pid, 'SIGKILL'), LINGER_MS).unref();
}
