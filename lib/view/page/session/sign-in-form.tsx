import type { TargetedSubmitEvent } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { FaultNote } from '../fault-note.tsx';
import { Field } from '../field.tsx';
import { Text } from '../language.tsx';
import { useSession } from './session.ts';
import { acceptPasted, logIn } from './sign-in.ts';
import { config } from '../site.ts';
import { useTask } from '../use-task.ts';

export function SignInForm() {
  const { visit, user, refused, start } = useSession();
  const username = user?.name;
  const { waiting, fault, run } = useTask();
  const nameInput = useRef<HTMLInputElement>(null);
  const secretInput = useRef<HTMLInputElement>(null);
  const byToken = config.signIn === 'token';
  const shownFault = fault ?? (waiting ? undefined : refused);

  // Not on the first visit, when the user may have come for something else on the page.
  useLayoutEffect(() => {
    if (fault || username) secretInput.current?.select();
    else if (visit > 0) (nameInput.current ?? secretInput.current)?.focus();
  }, [fault, username, visit]);

  function onSubmit(event: TargetedSubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    if (waiting) return;
    const name = nameInput.current?.value.trim() ?? '';
    const secret = secretInput.current?.value ?? '';
    run(async (call) => {
      start(await (byToken ? acceptPasted(secret, call) : logIn(name, secret, call)));
    });
  }

  return (
    <form class="sign-in" method="post" aria-busy={waiting} onSubmit={onSubmit}>
      {/* A secure context is https, or http that never leaves this computer. */}
      {!isSecureContext && (
        <p class="notice">
          <Text name={byToken ? 'unencryptedToken' : 'unencryptedPassword'} />
        </p>
      )}
      <fieldset class="fields">
        {!byToken && (
          <Field label="username">
            <input
              ref={nameInput}
              name="username"
              defaultValue={username}
              autocomplete="username"
              autocapitalize="none"
              spellcheck={false}
              required
            />
          </Field>
        )}
        <Field label={byToken ? 'token' : 'password'}>
          <input
            ref={secretInput}
            name={byToken ? 'token' : 'password'}
            type="password"
            autocomplete={byToken ? 'off' : 'current-password'}
            required
          />
        </Field>
        <button class="button">
          <Text name={byToken ? 'useToken' : 'signIn'} />
        </button>
      </fieldset>
      <FaultNote fault={shownFault} during="signIn" />
      <p class="hint">
        <Text name="signInHint" />
      </p>
    </form>
  );
}
