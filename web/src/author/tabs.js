// Panels, of which one is shown at a time.

import { el, set } from "../dom.js";

/** @typedef {{element: HTMLElement, tally?: HTMLElement, wake?: () => void}} Panel */

export class Tabs {
  list = el("div", { class: "workshop-tabs", role: "tablist" });
  panels = el("div", { class: "workshop-panels" });
  #all;
  #onChoose;

  /**
   * @param {Record<string, Panel>} panels By their titles.
   * @param {(title: string) => void} onChoose
   */
  constructor(panels, onChoose) {
    this.#onChoose = onChoose;
    this.#all = Object.entries(panels).map(([title, panel]) => {
      const tab = el(
        "button",
        { role: "tab", id: `tab-${title}`, "aria-controls": `panel-${title}`, onclick: () => this.choose(title) },
        title,
        panel.tally,
      );
      const frame = el("div", { role: "tabpanel", id: `panel-${title}`, "aria-labelledby": tab.id }, panel.element);
      this.list.append(tab);
      this.panels.append(frame);
      return { title, panel, tab, frame };
    });
    // An arrow only moves the focus, since showing a panel may start long work.
    this.list.addEventListener("keydown", ({ key, target }) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (step) this.#all.at((this.#all.findIndex(({ tab }) => tab === target) + step) % this.#all.length)?.tab.focus();
    });
  }

  /** @param {string} chosen */
  choose(chosen) {
    for (const { title, panel, tab, frame } of this.#all) {
      set(tab, { "aria-selected": String(title === chosen), tabindex: title === chosen ? 0 : -1 });
      frame.hidden = title !== chosen;
      if (title === chosen) panel.wake?.();
    }
    this.#onChoose(chosen);
  }
}
