import { copyOnClick } from './copy.js';
import { byId } from './dom.js';
import { showFault } from './fault.js';
import { label, unlabel } from './language.js';
import { checkToken, logIn, Refusal } from './sidecar.js';

/** The sign-in form. The token lives in the returned object and nowhere else. */
export function startSession(signIn, onChange) {
  const form = byId('sign-in');
  const fault = byId('sign-in-fault');
  const session = { token: undefined, ready: signIn === 'none', end };
  let waiting = false;

  byId(signIn === 'token' ? 'by-password' : 'by-token').remove();
  form.hidden = session.ready;
  // A secure context is https, or http that never leaves this computer.
  byId('unencrypted').hidden = isSecureContext;
  label(byId('unencrypted'), signIn === 'token' ? 'unencryptedToken' : 'unencryptedPassword');
  copyOnClick(byId('copy-token'), () => session.token);
  byId('sign-out').onclick = () => end();

  form.onsubmit = async (event) => {
    event.preventDefault();
    if (waiting) return;
    waiting = true;
    form.ariaBusy = 'true';
    unlabel(fault);
    const { username, password, token } = Object.fromEntries(new FormData(form));
    try {
      const accepted = token ? await pasted(token) : await logIn(username.trim(), password);
      label(byId('who'), token ? 'tokenAccepted' : 'signedInAs', { username: username?.trim() });
      form.querySelector('[type=password]').value = '';
      hold(accepted);
    } catch (error) {
      showFault(fault, error);
      form.querySelector('[type=password]').select();
    }
    waiting = false;
    form.ariaBusy = 'false';
  };

  function hold(token) {
    Object.assign(session, { token, ready: token !== undefined });
    form.hidden = session.ready;
    byId('signed-in').hidden = !session.ready;
    onChange();
  }

  function end(cause) {
    hold(undefined);
    if (cause) showFault(fault, cause);
    form.querySelector('input').focus();
  }

  return session;
}

async function pasted(text) {
  const token = text
    .replace(/["'“”‘’]/g, '')
    .replace(/^\s*Bearer\s/i, '')
    .replace(/[\s\p{Cf}]/gu, '');
  // fetch would refuse such a header, and that would read as a network fault.
  if (!/^[!-~]+$/.test(token)) throw new Refusal('invalid_token', 'This is not a token.');
  await checkToken(token);
  return token;
}
