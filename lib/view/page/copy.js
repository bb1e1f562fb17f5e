import { byId, element } from './dom.js';
import { label } from './language.js';

/** Makes a button copy what `content` returns, and say for a moment whether that worked. */
export function copyOnClick(button, content) {
  const name = button.dataset.text;
  let timer;
  button.onclick = async () => {
    const outcome = (await copy(content())) ? 'copied' : 'copyFailed';
    label(button, outcome);
    label(byId('announcer'), outcome);
    clearTimeout(timer);
    timer = setTimeout(() => label(button, name), 2000);
  };
}

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Browsers offer navigator.clipboard only on https and localhost, and most intranets are neither.
    const focused = document.activeElement;
    const carrier = element('textarea', { className: 'unseen', readOnly: true, value: text });
    document.body.append(carrier);
    carrier.select();
    const copied = document.execCommand('copy');
    carrier.remove();
    focused?.focus();
    return copied;
  }
}
