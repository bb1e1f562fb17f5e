/** As in 2026-03-04 13:06 GMT+8, in the reader's own zone unless another is given. */
export function timeText(iso: string, timeZone?: string): string {
  // Swedish writes dates as ISO 8601 does, which readers of both our languages know.
  return new Date(iso).toLocaleString('sv-SE', {
    year: 'numeric',
    month: '2-digit',
    day: '2-digit',
    hour: '2-digit',
    minute: '2-digit',
    timeZoneName: 'shortOffset',
    timeZone,
  });
}
