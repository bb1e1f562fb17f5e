import { useEffect, useRef, useState } from 'preact/hooks';
import { type Attempt, Fault } from './request.ts';
import { useSession } from './session/session.ts';

export type Work = (call: Attempt) => Promise<void>;

export interface Task {
  waiting: boolean;
  fault: Fault | undefined;
  /** Ends the run before, if it is still going. So does leaving the page's part that holds the task. */
  run: (work: Work) => void;
  cancel: () => void;
}

/** The sidecar's refusal of a token, and the backend's. */
const SIGNED_OUT = ['invalid_token', 'token_refused'];

/** Work that calls the sidecar as the user. If their token is refused, they are asked to sign in again. */
export function useTask(): Task {
  const { token, expire } = useSession();
  const [state, setState] = useState<{ waiting: boolean; fault?: Fault }>({ waiting: false });
  const running = useRef<AbortController | undefined>(undefined);
  useEffect(() => () => running.current?.abort(), []);

  async function run(work: Work): Promise<void> {
    running.current?.abort();
    const { signal } = (running.current = new AbortController());
    setState({ waiting: true });
    let fault: Fault | undefined;
    try {
      await work({ token, signal });
    } catch (error) {
      if (!(error instanceof Fault)) reportError(error);
      fault = error instanceof Fault ? error : new Fault('page_error');
    }
    if (signal.aborted) return;
    if (token && fault && SIGNED_OUT.includes(fault.outcome)) {
      expire(fault);
      fault = undefined;
    }
    setState({ waiting: false, fault });
  }

  function cancel(): void {
    running.current?.abort();
    setState({ waiting: false });
  }

  return { waiting: state.waiting, fault: state.fault, run: (work) => void run(work), cancel };
}

/** What `load` gives, fetched anew whenever `key` changes. The last value stays until the next one comes. */
export function useLoaded<Value>(key: unknown, load: (call: Attempt) => Promise<Value>) {
  const { waiting, fault, run } = useTask();
  const [value, setValue] = useState<Value>();
  const reload = () => run(async (call) => setValue(await load(call)));
  useEffect(reload, [key]);
  return { value: fault ? undefined : value, waiting, fault, reload };
}
