import { createContext } from 'preact';
import { useContext, useLayoutEffect, useState } from 'preact/hooks';
import { here, replace } from '../place.tsx';
import { Fault } from '../request.ts';
import { config } from '../site.ts';
import { mayDropEdit } from '../unsaved.ts';
import { handOver, takeOver } from './hand-over.ts';
import type { SignedIn } from './sign-in.ts';

/** `user` outlasts an expired token, so that their work is kept for them, and for nobody else. */
interface State extends Partial<SignedIn> {
  /** Changes when the user does. Whatever holds a user's things takes it as its key, and so starts empty. */
  visit: number;
  /** Why the user must sign in again. */
  refused?: Fault;
}

export interface Session extends State {
  /** Whether calls can be made, and the user's things be shown. */
  ready: boolean;
  start: (signedIn: SignedIn) => void;
  /** Asks for a new sign-in. */
  expire: (refused: Fault) => void;
  end: () => void;
}

export const SessionContext = createContext<Session | undefined>(undefined);

export function useNewSession(): Session {
  const [state, setState] = useState<State>(() => ({ visit: 0, ...takeOver() }));
  const { visit, token, user, expiresAt } = state;

  function start(next: SignedIn) {
    if (next.user.id === user?.id) setState({ visit, ...next });
    else if (mayDropEdit()) setState({ visit: visit + 1, ...next });
  }

  function expire(refused: Fault) {
    setState((last) => ({ visit: last.visit, user: last.user, refused }));
  }

  function end() {
    if (!mayDropEdit()) return;
    setState({ visit: visit + 1 });
    // A record's id and a search's words are the user's too.
    if (here().page !== 'setup') replace({ page: 'list', filters: {} });
  }

  useLayoutEffect(() => {
    if (expiresAt === undefined) return undefined;
    // One long timer would stand still while the computer sleeps.
    const timer = setInterval(() => Date.now() >= expiresAt && expire(new Fault('expired')), 1000);
    return () => clearInterval(timer);
  }, [expiresAt]);

  useLayoutEffect(() => {
    onpagehide = () => token && user && handOver({ token, user, expiresAt });
    // Back can wake this page as it was left, though its user has since signed out on a later one.
    onpageshow = ({ persisted }) => {
      if (!persisted) return;
      const next = takeOver();
      if (next) setState({ visit: next.user.id === user?.id ? visit : visit + 1, ...next });
      else setState({ visit, user });
    };
  }, [state]);

  return { ...state, ready: config.signIn === 'none' || token !== undefined, start, expire, end };
}

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error('useSession needs the App above it.');
  return session;
}
