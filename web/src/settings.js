// How the user likes the page to look and move.

import { set } from "./dom.js";
import { read, write } from "./storage.js";

/** The milliseconds that one seed takes to fall. @type {Record<string, number>} */
export const SPEEDS = { slow: 520, normal: 260, fast: 110, instant: 0 };

const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {{speed: string, theme: string, previews: boolean}} */
export const settings = {
  speed: calm.matches ? "instant" : "normal",
  theme: "system",
  previews: true,
  ...read("settings"),
};

/** @param {Partial<typeof settings>} changes */
export function change(changes) {
  write("settings", { ...read("settings"), ...changes });
  Object.assign(settings, changes);
  applyTheme();
  dispatchEvent(new Event("settings"));
}

export function applyTheme() {
  set(document.documentElement, { "data-theme": settings.theme });
}

export function beat() {
  return SPEEDS[settings.speed] ?? SPEEDS.normal;
}

/** Whether seeds fly. If not, they still fall one by one at any speed but "instant". */
export function movesSmoothly() {
  return !calm.matches;
}
