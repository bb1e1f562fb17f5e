import { DomUtils, parseDocument } from 'htmlparser2';
import { h } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { Evidence } from '../../lib/view/evidence.tsx';

/** Some HTML to search. A name is a tag, or a class after a dot. */
export function parsed(html: string) {
  const within = (node: any) => {
    const all = (name) =>
      DomUtils.findAll(
        (one) =>
          name.startsWith('.')
            ? (one.attribs.class ?? '').split(' ').includes(name.slice(1))
            : name === '*' || one.name === name,
        node.children,
      ).map(within);
    return {
      tag: node.name,
      attributes: node.attribs,
      text: DomUtils.textContent(node),
      all,
      one: (name) => all(name)[0],
      texts: (name) => all(name).map(({ text }) => text),
    };
  };
  return within(parseDocument(html));
}

export const drawn = (props, component: any = Evidence) =>
  parsed(renderToString(h(component, { language: 'en', ...props })));

export const rowsOf = (table) =>
  table.all('tr').map((row) =>
    row
      .all('*')
      .filter(({ tag }) => /^t[dh]$/.test(tag))
      .map(({ text }) => text),
  );
