/** Tells the one wait of a call that its client has gone. An AbortSignal would do, but is slow to make. */
export class HangUp {
  happened = false;
  listener: (() => void) | undefined;

  report(): void {
    this.happened = true;
    this.listener?.();
  }
}
