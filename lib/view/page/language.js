import { element } from './dom.js';
import { en } from './texts-en.js';
import { zh } from './texts-zh.js';

const wanted = [new URLSearchParams(location.search).get('lang') ?? '', ...navigator.languages];
let texts = /^zh/i.test(wanted.find((tag) => /^(zh|en)\b/i.test(tag)) ?? '') ? zh : en;

export function hasText(name) {
  return Object.hasOwn(texts, name);
}

/** Shows one of the page's texts in a node, with its {blanks} filled in, now and after each switch of language. */
export function label(node, name, values = {}) {
  node.dataset.text = name;
  node.dataset.values = JSON.stringify(values);
  fill(node);
  return node;
}

export function unlabel(node) {
  delete node.dataset.text;
  node.replaceChildren();
}

export function showLanguage(button) {
  const other = texts === zh ? en : zh;
  document.documentElement.lang = texts.tag;
  document.title = `AI Regulations · ${texts.connectTitle}`;
  Object.assign(button, { lang: other.tag, textContent: other.name, hidden: false });
  for (const node of document.querySelectorAll('[data-text]')) fill(node);
  for (const input of document.querySelectorAll('[data-placeholder]')) {
    input.placeholder = texts[input.dataset.placeholder];
  }
  button.onclick = () => {
    texts = other;
    // In the address, so that a reload or a shared link keeps it and nothing is stored.
    history.replaceState(null, '', `?lang=${texts.tag}`);
    showLanguage(button);
  };
}

/** Our texts mark `code` with backticks. They are split before the values go in, so no value can. */
function fill(node) {
  const values = JSON.parse(node.dataset.values ?? '{}');
  const parts = texts[node.dataset.text].split('`').map((part, i) => {
    const filled = part.replace(/\{(\w+)\}/g, (blank, key) => values[key] ?? blank);
    return i % 2 ? element('code', {}, filled) : filled;
  });
  node.replaceChildren(...parts);
}
