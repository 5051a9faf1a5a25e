// The frame of each screen that is mostly a board: a title, the table, tools and a panel.

import { capitalised, el, fill } from "../dom.js";
import { SPEEDS, change, settings } from "../settings.js";
import { button, icon } from "./icons.js";
import { setTitle, settingsButton } from "./masthead.js";

/**
 * @param {HTMLElement} root
 * @param {{title: string, subtitle: Node | string, back: string, table: HTMLElement, tools: HTMLElement, panel: HTMLElement}} parts
 */
export function room(root, { title, subtitle, back, table, tools, panel }) {
  setTitle(title);
  root.classList.add("room");
  tools.classList.add("tools");
  panel.classList.add("panel");
  const heading = el(
    "header",
    { class: "room-title" },
    el("a", { class: "button quiet round", href: back, "aria-label": "Back", title: "Back" }, icon("back")),
    el("hgroup", {}, el("h1", {}, title), el("p", {}, subtitle)),
    settingsButton(),
  );
  fill(root, heading, table, tools, panel);
}

/** Goes round the speeds, and says which is in force. */
export function speedButton() {
  const speeds = Object.keys(SPEEDS);
  const control = button("speed", "", () =>
    change({ speed: speeds[(speeds.indexOf(settings.speed) + 1) % speeds.length] }),
  );
  const show = () => {
    control.lastElementChild?.replaceChildren(capitalised(settings.speed));
    control.ariaLabel = `Speed: ${settings.speed}`;
  };
  const refresh = () => (control.isConnected ? show() : removeEventListener("settings", refresh));
  addEventListener("settings", refresh);
  show();
  return control;
}

/**
 * Obeys single keys, unless the user is typing or a dialog is open.
 * @param {Record<string, (() => unknown) | undefined>} commands
 * @param {AbortSignal} signal
 */
export function onKeys(commands, signal) {
  const obey = (/** @type {KeyboardEvent} */ event) => {
    const isTaken = event.target instanceof Element && event.target.closest("input, select, textarea, dialog");
    const command = commands[event.key];
    if (!command || isTaken || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    command();
  };
  addEventListener("keydown", obey, { signal });
}

/** One piece of work at a time: beginning another, or leaving the screen, calls off the last. */
export class Errand {
  #current = new AbortController();
  #report;

  /**
   * @param {AbortSignal} leaving
   * @param {(error: unknown) => void} report
   */
  constructor(leaving, report) {
    this.#report = report;
    leaving.addEventListener("abort", () => this.#current.abort());
  }

  /** @param {(signal: AbortSignal) => Promise<unknown>} work */
  async run(work) {
    this.#current.abort();
    const { signal } = (this.#current = new AbortController());
    try {
      await work(signal);
    } catch (error) {
      if (!signal.aborted) this.#report(error);
    }
  }
}
