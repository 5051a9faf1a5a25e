// A panel whose contents take a while to work out. The work can be cancelled, and says when it is stale.

import { el, fill, set } from "../dom.js";
import { problemList, problemsOf } from "./parts.js";
import { Latest } from "./requests.js";

/** @import { Child } from "../dom.js" */
/** @import { Workshop } from "./editor.js" */

export class Study {
  #status = el("div", { class: "controls", role: "status" });
  #result = el("div", { class: "study-result" });
  element = el("div", { class: "study" }, this.#status, this.#result);
  /** @type {string | undefined} The files that the latest run was given. */
  #studied;
  #workshop;
  #latest;
  #doing;
  #work;

  /**
   * @param {Workshop} workshop
   * @param {string} doing What is said meanwhile.
   * @param {(options: {signal: AbortSignal, slow: true}) => Promise<Child[]>} work
   */
  constructor(workshop, doing, work) {
    this.#workshop = workshop;
    this.#doing = doing;
    this.#work = work;
    this.#latest = new Latest(workshop.signal);
    workshop.project.addEventListener("change", () => {
      if (this.#studied !== undefined && this.#isStale()) this.#stop("The rules have changed since.");
    });
  }

  #isStale() {
    return this.#studied !== JSON.stringify(this.#workshop.project.rules);
  }

  /** Its tab was chosen. */
  wake() {
    if (this.#isStale()) void this.run();
  }

  async run() {
    const signal = this.#latest.next();
    this.#studied = JSON.stringify(this.#workshop.project.rules);
    set(this.#result, { "data-stale": true });
    const cancel = el("button", { onclick: () => this.#stop("Cancelled.") }, "Cancel");
    fill(this.#status, el("progress", { "aria-hidden": "true" }), el("p", {}, this.#doing), cancel);
    const contents = await this.#work({ signal, slow: true }).catch((error) => [
      problemList(problemsOf(error), this.#workshop.goTo),
    ]);
    if (signal.aborted) return;
    fill(this.#status);
    fill(set(this.#result, { "data-stale": null }), contents);
  }

  /** @param {string} why */
  #stop(why) {
    this.#latest.stop();
    this.#studied = undefined;
    set(this.#result, { "data-stale": true });
    fill(this.#status, el("p", {}, why), el("button", { class: "primary", onclick: () => this.run() }, "Run again"));
  }
}
