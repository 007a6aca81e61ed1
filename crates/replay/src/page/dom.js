// Finding and making elements. Other people's text reaches the page only through `textContent`.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} parent
 */
export function find(selector, type, parent = document) {
  const element = parent.querySelector(selector);
  if (element instanceof type) return element;
  throw new Error(`the page has no ${selector}`);
}

/** @param {string} selector @param {string} text @param {ParentNode} parent */
export function write(selector, text, parent = document) {
  const element = find(selector, Element, parent);
  if (element.textContent !== text) element.textContent = text;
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

/** Gives a path its shape. @param {string} selector @param {string} shape */
export function trace(selector, shape) {
  for (const path of document.querySelectorAll(selector)) {
    if (path.getAttribute("d") !== shape) path.setAttribute("d", shape);
  }
}
