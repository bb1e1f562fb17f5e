import { copyOnClick } from './copy.js';
import { byId, element } from './dom.js';
import { CLIENTS, guide } from './guides.js';
import { label } from './language.js';

/** The client picker, and the steps for the client that is picked. */
export function showConnect(url, signIn) {
  const show = (client) => {
    const [best, ...others] = guide(client, url, signIn);
    byId('guide').replaceChildren(stepList(best), ...others.map(otherWay));
  };
  const choices = Object.entries(CLIENTS).map(([client, name], i) => {
    const radio = element('input', { type: 'radio', name: 'client', checked: i === 0 });
    radio.onchange = () => show(client);
    return element('label', {}, radio, element('span', {}, name));
  });
  byId('clients').replaceChildren(...choices);
  show(Object.keys(CLIENTS)[0]);
}

function otherWay(way) {
  return element(
    'details',
    { className: 'other-way' },
    label(element('summary'), `or.${way.way}`),
    stepList(way),
  );
}

function stepList({ steps }) {
  const items = steps.map(({ text, snippet, download }) =>
    element('li', {}, label(element('p'), text), snippet && snippetBox(snippet), download && link(download)),
  );
  return element('ol', { className: 'steps' }, ...items);
}

function snippetBox(snippet) {
  const button = label(element('button', { type: 'button', className: 'quiet' }), 'copy');
  // A command may break between words, but a flag or a file name that breaks at its hyphen reads as two.
  const words = snippet.split(/( )/).map((word) => (word === ' ' ? word : element('span', {}, word)));
  const shown = snippet.includes('\n')
    ? element('pre', { className: 'config', tabIndex: 0 }, snippet)
    : element('pre', {}, ...words);
  copyOnClick(button, () => snippet);
  return element('div', { className: 'snippet' }, shown, button);
}

function link(file) {
  return label(element('a', { className: 'button', href: `downloads/${file}` }), 'download', { file });
}
