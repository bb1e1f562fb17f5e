export const byId = (id) => document.getElementById(id);

/** Makes an element. A string child becomes a text node, never markup; a false one is left out. */
export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}
