// Line drawings on a grid of 24, and the buttons that bear them.

import { el, svg } from "../dom.js";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  first: "M18 5l-7 7 7 7M6 5v14",
  last: "M6 5l7 7-7 7M18 5v14",
  close: "M6 6l12 12M18 6L6 18",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  again: "M19 4v5h-5M19 9a8 8 0 1 0 1 4",
  hint: "M10 21h4M9 17c0-3-3-3.5-3-8a6 6 0 0 1 12 0c0 4.5-3 5-3 8z",
  flip: "M8 20V4L4 8M16 4v16l4-4",
  speed: "M4 6l7 6-7 6zM13 6l7 6-7 6z",
  play: "M7 4l13 8-13 8z",
  pause: "M8 5v14M16 5v14",
  more: "M4 7h16M4 12h16M4 17h16",
  link: "M10 14l4-4M11 7l2-2a4 4 0 0 1 6 6l-2 2M13 17l-2 2a4 4 0 0 1-6-6l2-2",
  download: "M12 4v11M7 10l5 5 5-5M5 20h14",
  open: "M3 19V6h6l2 2h10v11z",
  graph: "M4 4v16h16M8 15l4-5 3 3 5-7",
  flag: "M6 21V4h12l-3 4 3 4H6",
  book: "M12 6C10 4 6 4 3 5v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
  people: "M12 12a4 4 0 1 0 0-8 4 4 0 0 0 0 8M4 21a8 6 0 0 1 16 0",
  puzzle: "M12 3l2.7 6 6.3.7-4.7 4.3 1.3 6.5-5.6-3.3-5.6 3.3 1.3-6.5L3 9.7 9.3 9z",
  pen: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  search: "M11 18a7 7 0 1 0 0-14 7 7 0 0 0 0 14M16 16l5 5",
  settings: "M4 7h7M17 7h3M4 17h3M13 17h7M14 10a3 3 0 1 0 0-6 3 3 0 0 0 0 6M10 20a3 3 0 1 0 0-6 3 3 0 0 0 0 6",
};

/** @typedef {keyof typeof PATHS} Icon */

/** @param {Icon} name */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: PATHS[name] }));
}

/**
 * @param {Icon} name
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {import("../dom.js").Attributes} [attributes]
 */
export function button(name, label, onclick, attributes = {}) {
  return el("button", { type: "button", onclick, ...attributes }, icon(name), el("span", {}, label));
}

/**
 * A button whose label is only spoken.
 * @param {Icon} name
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function iconButton(name, label, onclick) {
  return el("button", { type: "button", class: "quiet round", "aria-label": label, title: label, onclick }, icon(name));
}
