import { CopyButton } from './copy.tsx';
import { Text } from './language.tsx';
import { useSession } from './session.ts';
import { SignInForm } from './sign-in-form.tsx';

/** The sign-in form, or who is signed in. With auth off, nothing. */
export function Account({ offerToken = false }: { offerToken?: boolean }) {
  const { ready, token, username, end } = useSession();
  if (!ready) return <SignInForm />;
  if (!token) return null;
  return (
    <div class="signed-in">
      <p>{username ? <Text name="signedInAs" values={{ username }} /> : <Text name="tokenAccepted" />}</p>
      {offerToken && <CopyButton name="copyToken" text={token} />}
      <button type="button" class="quiet" onClick={end}>
        <Text name="signOut" />
      </button>
    </div>
  );
}
