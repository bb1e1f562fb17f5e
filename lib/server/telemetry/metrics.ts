/** What the sidecar counts. No label holds a caller or a question. */
export interface Metrics {
  call(tool: string, outcome: string): void;
  unauthorized(): void;
  backendRequest(outcome: string, seconds: number): void;
  /** A call was served by a question that was running, or by its kept answer. */
  join(to: 'running' | 'kept'): void;
  load(queued: number, active: number): void;
  redis(up: boolean): void;
  record(outcome: 'saved' | 'failed'): void;
  recordsWritable(writable: boolean): void;
  /** A task of the check threads ended. */
  check(outcome: 'done' | 'crashed' | 'timeout' | 'out_of_memory'): void;
}

const ignore = (): void => undefined;

export const noMetrics: Metrics = {
  call: ignore,
  unauthorized: ignore,
  backendRequest: ignore,
  join: ignore,
  load: ignore,
  redis: ignore,
  record: ignore,
  recordsWritable: ignore,
  check: ignore,
};
