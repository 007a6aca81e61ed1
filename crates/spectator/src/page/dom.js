// Finding and making elements. Other people's text reaches the page only through `textContent`.

/** What has been found, by parent and selector. @type {WeakMap<ParentNode, Map<string, Element | null>>} */
const found = new WeakMap();

/**
 * An element that stays for as long as its parent does.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} parent
 */
export function find(selector, type, parent = document) {
  const known = found.get(parent) ?? new Map();
  if (!known.has(selector)) found.set(parent, known.set(selector, parent.querySelector(selector)));
  const element = known.get(selector);
  if (element instanceof type) return element;
  throw new Error(`the page has no ${selector}`);
}

/** @param {string} selector @param {string} text @param {ParentNode} parent */
export function write(selector, text, parent = document) {
  const element = find(selector, Element, parent);
  if (element.textContent === text) return;
  // Changing a text node, unlike replacing it, spares the browser new styles and boxes.
  if (element.firstChild instanceof Text) element.firstChild.data = text;
  else element.textContent = text;
}

/** @param {string} tag @param {string} text */
export function html(tag, text = "") {
  return Object.assign(document.createElement(tag), { textContent: text });
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {string} text */
export function svg(tag, attributes = {}, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.textContent = text;
  return element;
}

/**
 * Sets an attribute, or with `null` removes it. Even its old value would cost a new layout.
 * @param {Element} element
 * @param {string} name
 * @param {string | null} value
 */
export function set(element, name, value) {
  if (element.getAttribute(name) === value) return;
  if (value === null) element.removeAttribute(name);
  else element.setAttribute(name, value);
}

/** Gives a path its shape. @param {string} selector @param {string} shape */
export function trace(selector, shape) {
  set(find(selector, Element), "d", shape);
}

/** Cuts a long name in its middle, since two may differ only at their ends. @param {string} name @param {number} most */
export function abridged(name, most) {
  const [letters, half] = [[...name], most >> 1];
  if (letters.length <= most) return name;
  return `${letters.slice(0, most - half - 1).join("")}…${letters.slice(-half).join("")}`;
}
