// The bar over every screen, and the settings that open from it.

import { capitalised, el, fill } from "../dom.js";
import { SPEEDS, change, settings } from "../settings.js";
import { dialog } from "./dialog.js";
import { iconButton } from "./icons.js";

export function masthead() {
  const bar = document.querySelector(".masthead");
  if (!bar) return;
  fill(
    bar,
    el("a", { class: "brand", href: "#/" }, el("img", { src: "icon.svg", alt: "", width: 30, height: 30 }), "Sower"),
    el(
      "nav",
      { "aria-label": "Sower" },
      el("a", { href: "#/" }, "Games"),
      el("a", { href: "#/author" }, "Make a game"),
    ),
    settingsButton(),
  );
}

/** @param {string} [title] */
export function setTitle(title) {
  document.title = title ? `${title} · Sower` : "Sower";
}

export function settingsButton() {
  return iconButton("settings", "Settings", () =>
    dialog(
      "Settings",
      segments("Speed of sowing", Object.keys(SPEEDS), settings.speed, (speed) => change({ speed })),
      segments("Colours", ["system", "light", "dark"], settings.theme, (theme) => change({ theme })),
      segments("Show what a move would do", ["yes", "no"], settings.previews ? "yes" : "no", (answer) =>
        change({ previews: answer === "yes" }),
      ),
    ),
  );
}

/**
 * @param {string} legend
 * @param {string[]} choices
 * @param {string} chosen
 * @param {(choice: string) => void} choose
 */
function segments(legend, choices, chosen, choose) {
  const segment = (/** @type {string} */ choice) =>
    el(
      "label",
      {},
      el("input", { type: "radio", name: legend, checked: choice === chosen, onchange: () => choose(choice) }),
      capitalised(choice),
    );
  return el("fieldset", {}, el("legend", {}, legend), el("div", { class: "segments" }, choices.map(segment)));
}
