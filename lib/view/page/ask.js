import { byId } from './dom.js';
import { showFault } from './fault.js';
import { label, unlabel } from './language.js';
import { resultNodes } from './result.js';
import { startSession } from './session.js';
import { readWhole, search } from './sidecar.js';

/** The sign-in, the question, and its result. */
export function showAsk(signIn) {
  const form = byId('ask');
  const { query } = form.elements;
  const [progress, fault, result] = ['progress', 'ask-fault', 'result'].map(byId);
  let asking = new AbortController();

  const session = startSession(signIn, () => {
    clear();
    form.querySelector('fieldset').disabled = !session.ready;
    query.focus();
  });
  form.querySelector('fieldset').disabled = !session.ready;

  query.onkeydown = (event) => {
    // In a Chinese input method, Enter picks the characters. Safari reports that only as key code 229.
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing || event.keyCode === 229) return;
    event.preventDefault();
    form.requestSubmit();
  };

  form.onsubmit = async (event) => {
    event.preventDefault();
    clear();
    const call = { token: session.token, signal: asking.signal };
    label(progress, 'asking');
    try {
      const found = await search(query.value, call, () => label(progress, 'stillAsking'));
      unlabel(progress);
      result.append(...resultNodes(found, (uri) => readWhole(uri, call)));
      label(byId('announcer'), 'answered', {
        sources: found.sources.length,
        warnings: found.warnings.length,
      });
    } catch (error) {
      if (call.signal.aborted) return;
      unlabel(progress);
      if (error.code === 'invalid_token' && session.token) session.end(error);
      else showFault(fault, error);
    }
  };

  /** A newer question, or a sign-out, ends the one before. */
  function clear() {
    asking.abort();
    asking = new AbortController();
    for (const node of [progress, fault, result, byId('announcer')]) unlabel(node);
  }
}
