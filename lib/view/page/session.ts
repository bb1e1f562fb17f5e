import { createContext } from 'preact';
import { useContext, useState } from 'preact/hooks';
import type { Fault } from './request.ts';
import { config } from './site.ts';

interface State {
  /** Changes when the user does. Whatever shows a user's things takes it as its key, and so starts empty. */
  visit: number;
  /** Kept here and nowhere else, so that closing the page signs the user out. */
  token?: string;
  /** Unknown for a pasted token. */
  username?: string;
  /** Why the user must sign in again. */
  refused?: Fault;
}

export interface Session extends State {
  /** Whether calls can be made. */
  ready: boolean;
  start: (token: string, username?: string) => void;
  /** Asks for a new sign-in. The user's work is kept for them, but not for anyone else. */
  expire: (refused: Fault) => void;
  end: () => void;
}

export const SessionContext = createContext<Session | undefined>(undefined);

export function useNewSession(): Session {
  const [state, setState] = useState<State>({ visit: 0 });
  return {
    ...state,
    ready: config.signIn === 'none' || state.token !== undefined,
    start: (token, username) =>
      setState((last) => {
        const sameUser = username !== undefined && username === last.username;
        return { visit: sameUser ? last.visit : last.visit + 1, token, username };
      }),
    expire: (refused) => setState(({ visit, username }) => ({ visit, username, refused })),
    end: () => setState(({ visit }) => ({ visit: visit + 1 })),
  };
}

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error('useSession needs a Frame above it.');
  return session;
}
