// Builds elements. Text goes in as text, so nothing from a rule file or a link can become markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/**
 * Attributes by name. `onclick` and its like are listeners, and `false` or `null` leaves one out.
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes
 */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === false || value == null) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  return element;
}

/**
 * Gives the element these children in place of its own.
 * @template {Element} E
 * @param {E} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  const fragment = document.createDocumentFragment();
  for (const child of children.flat()) {
    if (child !== false && child != null) fragment.append(child instanceof Node ? child : String(child));
  }
  element.replaceChildren(fragment);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} [attributes]
 * @param {(Child | Child[])[]} children
 */
export function el(tag, attributes = {}, ...children) {
  return fill(set(document.createElement(tag), attributes), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} [attributes]
 * @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), ...children);
}

/**
 * Has a screen reader say this, after whatever it is saying.
 * @param {string} text
 */
export function announce(text) {
  const log = document.getElementById("announcements");
  log?.append(el("p", {}, text));
  if (log && log.childElementCount > 12) log.firstElementChild?.remove();
}

/**
 * Offers the text as a file to keep.
 * @param {string} name
 * @param {string | Blob} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * The core marks moves and keys with backticks.
 * @param {string} text
 */
export function prose(text) {
  return text.split(/`([^`]*)`/).map((piece, index) => (index % 2 ? el("code", {}, piece) : piece));
}
