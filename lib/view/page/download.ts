import { Fault, request } from './request.ts';
import { useTask } from './use-task.ts';

/** Saves what the sidecar gives at a path. A plain link would not carry the token. */
export function useDownload() {
  const { waiting, fault, run } = useTask();

  /** A click handler. The file gets the name that the server gives it, or else `name`. */
  const save = (path: string, name: string) => (event: MouseEvent) => {
    event.preventDefault();
    // A quick reply can be saved before the second click of a double click comes.
    if (waiting || event.detail > 1) return;
    run(async (call) => {
      const response = await request(path, call);
      const file = await response.blob().catch(() => {
        throw new Fault('offline');
      });
      const named = /filename\*=UTF-8''([^;]+)/.exec(response.headers.get('Content-Disposition') ?? '')?.[1];
      const href = URL.createObjectURL(file);
      Object.assign(document.createElement('a'), {
        href,
        download: named ? decodeURIComponent(named) : name,
      }).click();
      URL.revokeObjectURL(href);
    });
  };
  return { waiting, fault, save };
}
