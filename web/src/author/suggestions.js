// Tests for the rules that have none, and what `sower check` finds in random games.

import { el } from "../dom.js";
import { action, counted, problemList } from "./parts.js";
import { author } from "./requests.js";
import { Study } from "./study.js";

/** @typedef {{rule: string, test: string | null}} Suggestion */

/** @param {import("./editor.js").Workshop} workshop */
export function suggestions(workshop) {
  const { project, goTo } = workshop;
  const report = el("div", { role: "alert" });

  /**
   * @param {string} label
   * @param {Suggestion[]} chosen
   */
  function add(label, chosen) {
    const tests = chosen.map(({ test }) => test);
    const work = () =>
      project.change((rules) => author("add_tests", { rules, tests }), { withSnapshots: true }).then(() => study.run());
    return action(label, work, report, chosen.length > 1 ? "primary" : undefined);
  }

  /** @param {Suggestion} suggestion */
  const item = ({ rule, test }) =>
    el(
      "li",
      { class: "test" },
      el("div", { class: "controls" }, el("h3", {}, el("code", {}, rule)), test && add("Add", [{ rule, test }])),
      test ? el("pre", { tabindex: 0 }, test) : el("p", { class: "note" }, "No game was found that sets it off."),
    );

  /** @type {Study} */
  const study = new Study(workshop, "Looking for a game that sets off each rule…", async (options) => {
    /** @type {[Suggestion[], {games: number, problems: import("../engine.js").Problem[]}]} */
    const [untested, { games, problems }] = await Promise.all([
      author("suggest", { rules: project.rules }, options),
      author("check", { rules: project.rules }, options),
    ]);
    const found = untested.filter(({ test }) => test);
    const lead =
      untested.length === 0
        ? "Every rule is set off by a test."
        : `No test sets off ${counted(untested.length, "rule")}.`;
    return [
      el(
        "div",
        { class: "controls" },
        el("p", { class: "gist" }, lead),
        found.length > 1 && add(`Add all ${found.length}`, found),
      ),
      report,
      el("ul", { class: "tests" }, untested.map(item)),
      el(
        "p",
        { class: "gist" },
        `A check of ${counted(games, "random game")} found ${problems.length === 0 ? "nothing wrong." : "this:"}`,
      ),
      problemList(problems, goTo),
    ];
  });
  return study;
}
