import { useEffect, useState } from 'preact/hooks';
import { useSession } from '../session/session.ts';
import { search, type Search, type Searched, type SearchTool } from '../tools.ts';
import { mayDropEdit } from '../unsaved.ts';
import { useTask } from '../use-task.ts';
import { useDraft } from './use-draft.ts';

export type Asking = ReturnType<typeof useAsking>;

/** The user's question, what came of it, and their edit of that. */
export function useAsking() {
  const { ready } = useSession();
  const { waiting, fault, run } = useTask();
  const [typed, setTyped] = useState('');
  const [asked, setAsked] = useState<Search>();
  const [pending, setPending] = useState(false);
  const [found, setFound] = useState<Searched>();
  const draft = useDraft(asked, found);

  // A question that a refused token broke off is asked again after the new sign-in.
  useEffect(() => {
    if (!ready || !asked || found) return;
    setPending(false);
    run(async (call) => setFound(await search(asked, call, () => setPending(true))));
  }, [ready, asked]);

  function ask(tool: SearchTool) {
    if (!mayDropEdit()) return;
    draft.close();
    setFound(undefined);
    setAsked({ tool, query: typed.trim() });
  }

  return { typed, setTyped, ask, asked, waiting, pending, fault, found, draft };
}
