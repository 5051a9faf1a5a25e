// The author's own games, and the form that starts another from any game.

import { sketch } from "../board/sketch.js";
import { el, fill } from "../dom.js";
import { ask } from "../engine.js";
import { isStudio } from "../home.js";
import { confirm } from "../ui/dialog.js";
import { setTitle } from "../ui/masthead.js";
import { problemList, problemsOf } from "./parts.js";
import { addressOf, isRuleFile, snapshotsOf, stemOf } from "./paths.js";
import { readRules } from "./project.js";
import { Latest, author } from "./requests.js";
import { keepCopy, store } from "./store.js";

/** @import { Rules } from "../types.js" */
/** @typedef {{title: string, games: {id: string, name: string}[]}} Group */

const LARGEST_FILE = 1 << 20;

/**
 * @param {HTMLElement} root
 * @param {string | undefined} parent The id of the game that is offered to start from.
 * @param {AbortSignal} signal
 */
export async function library(root, parent, signal) {
  /** @type {[Awaited<ReturnType<typeof store.list>>, Group[]]} */
  const [{ folder, paths, complete }, groups] = await Promise.all([
    store.list(),
    ask({ ask: "catalogue", search: "" }, { signal }),
  ]);
  const own = paths.filter(isRuleFile).sort();
  const again = () => library(root, parent, signal);

  const row = (/** @type {string} */ path) => {
    // The snapshots of `a__b.toml` are named like those of `a.toml`.
    const longer = own.filter((other) => other.startsWith(path.replace(/\.toml$/i, "__")));
    const spared = longer.flatMap((other) => snapshotsOf(other, paths));
    const snapshots = snapshotsOf(path, paths).filter((it) => !spared.includes(it));
    const discard = () => (store.remove?.([path, ...snapshots]), again());
    const onclick = () => confirm(`Delete ${path} and its snapshots from this browser?`, "Delete", discard);
    return el(
      "li",
      {},
      el("a", { href: addressOf(path) }, path),
      store.remove && el("button", { class: "quiet", "aria-label": `Delete ${path}`, onclick }, "Delete"),
    );
  };
  const copy = (/** @type {string} */ path) => {
    const text = el("pre", { tabindex: 0 });
    const ontoggle = async () => fill(text, (await store.read([path]))[path].text);
    return el("li", {}, el("details", { ontoggle }, el("summary", {}, path), text));
  };
  const copies = paths.filter((path) => path.endsWith(".conflict")).sort();
  const where = isStudio
    ? ["These are the rule files in ", el("code", {}, folder), "."]
    : "They are kept in this browser. Download a game to keep it for good.";

  setTitle("Make a game");
  root.classList.add("page", "library");
  fill(
    root,
    el(
      "hgroup",
      {},
      el("h1", {}, "Make a game"),
      el("p", {}, "Start from any game, change a rule, and play it at once."),
    ),
    starter(groups, own, parent, signal),
    el(
      "section",
      {},
      el("h2", {}, "Your games"),
      el("p", { class: "note" }, where, !complete && " The folder is too large to list in full."),
      el("ul", { class: "own-games" }, own.length > 0 ? own.map(row) : el("li", { class: "note" }, "None yet.")),
      copies.length > 0 && [
        el("h3", {}, "Versions that were put aside"),
        el("ul", { class: "own-games" }, copies.map(copy)),
      ],
      !isStudio && importer(again),
    ),
  );
}

/**
 * @param {Group[]} groups
 * @param {string[]} own
 * @param {string | undefined} parent
 * @param {AbortSignal} signal
 */
function starter(groups, own, parent, signal) {
  const option = (/** @type {string} */ value, /** @type {string} */ label) =>
    el("option", { value, selected: value === parent }, label);
  const from = el(
    "select",
    {},
    groups.map(({ title, games }) =>
      el(
        "optgroup",
        { label: title },
        games.map(({ id, name }) => option(id, name)),
      ),
    ),
    own.length > 0 &&
      el(
        "optgroup",
        { label: "Your games" },
        own.map((path) => option(path, path)),
      ),
  );
  const name = el("input", { type: "text", maxlength: 60, autocomplete: "off" });
  const [picture, report] = [el("div", { class: "starter-picture" }), el("div", { role: "alert" })];
  const latest = new Latest(signal);

  /** @returns {Promise<Rules>} */
  const chosen = async () => (isRuleFile(from.value) ? readRules(from.value) : { id: from.value });

  async function preview() {
    const signal = latest.next();
    const stem = `my-${stemOf(from.value)}`;
    let number = 1;
    for (name.placeholder = stem; own.includes(`${name.placeholder}.toml`);) name.placeholder = `${stem}-${++number}`;
    try {
      const rules = await chosen();
      const [about, board] = await Promise.all([
        ask({ ask: "about", rules }, { signal }),
        ask({ ask: "board", game: { rules } }, { signal }),
      ]);
      fill(picture, sketch(board), el("p", { class: "note" }, about.description));
    } catch (error) {
      if (!signal.aborted) fill(picture, problemList(problemsOf(error)));
    }
  }

  async function create() {
    const id =
      name.value
        .trim()
        .replace(/\.toml$/i, "")
        .replaceAll(/\s+/g, "-")
        .toLowerCase() || name.placeholder;
    const path = `${id}.toml`;
    const taken = () => new Error(`there is a \`${path}\` already; choose another name`);
    if (own.includes(path)) throw taken();
    /** @type {Record<string, string>} */
    const { [path]: text, ...snapshots } = await author("start", { id, from: await chosen() }, { signal });
    if ((await store.write(path, null, text)).text !== text) throw taken();
    for (const [snapshot, boards] of Object.entries(snapshots)) await store.write(snapshot, null, boards);
    location.hash = addressOf(path);
  }

  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    create().catch((error) => fill(report, problemList(problemsOf(error))));
  };
  from.addEventListener("change", preview);
  void preview();
  return el(
    "form",
    { class: "setup", "aria-label": "A new game", onsubmit },
    el("label", { class: "field" }, "Start from", from),
    picture,
    el("label", { class: "field" }, "Call it", name),
    report,
    el("button", { class: "primary large" }, "Start writing"),
  );
}

/**
 * Brings files into this browser. One that it replaces is put aside.
 * @param {() => void} done
 */
function importer(done) {
  const input = el("input", { type: "file", multiple: true, accept: ".toml,.rhai,.snap" });
  const report = el("div", { role: "alert" });

  /** @param {File} file */
  async function add(file) {
    if (!/\.(toml|rhai|snap)$/i.test(file.name))
      throw new Error(`${file.name} is not a rule file, a script or a snapshot`);
    if (file.size > LARGEST_FILE) throw new Error(`${file.name} is larger than the limit of ${LARGEST_FILE >> 20} MiB`);
    const text = (await file.text()).replaceAll(/\r\n?/g, "\n");
    if (/[\0\ufffd]/.test(text)) throw new Error(`${file.name} is not UTF-8 text; save it as UTF-8`);
    const path = file.name.endsWith(".snap") ? `snapshots/${file.name}` : file.name;
    const old = (await store.write(path, null, text)).text ?? "";
    if (old === text) return;
    await keepCopy(path, old);
    await store.write(path, old, text);
  }

  input.addEventListener("change", async () => {
    try {
      for (const file of input.files ?? []) await add(file);
      done();
    } catch (error) {
      fill(report, problemList(problemsOf(error)));
    }
  });
  return el(
    "div",
    {},
    el("label", { class: "field" }, "Add rule files, scripts and snapshots from this device", input),
    report,
  );
}
