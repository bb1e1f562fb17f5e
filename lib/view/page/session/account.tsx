import { Text } from '../language.tsx';
import { useSession } from './session.ts';

/** Who is signed in, and the way out. That stays after a token's end, since it also drops the work that was kept. */
export function Account() {
  const { token, user, end } = useSession();
  if (!user) return null;
  return (
    <div class="account">
      {token && (
        <p>
          {user.name ? (
            <Text name="signedInAs" values={{ username: user.name }} />
          ) : (
            <Text name="tokenAccepted" />
          )}
        </p>
      )}
      <button type="button" class="quiet" onClick={end}>
        <Text name="signOut" />
      </button>
    </div>
  );
}
