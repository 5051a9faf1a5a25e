// An open rule file with the files that it names, kept in step with the store.
//
// It sends "change" when a text has changed, "status" when saving has gone better or worse, and
// "conflict" when a version has had to be put aside.

import { pause } from "../board/table.js";
import { isStudio } from "../home.js";
import * as storage from "../storage.js";
import { isRuleFile, mentions, snapshotsOf } from "./paths.js";
import { keepCopy, store } from "./store.js";

/** @import { Rules } from "../types.js" */
/** @typedef {Record<string, string>} Files New texts, by their paths. */
/** @typedef {{path: string, copy: string, text: string}} Conflict The version that was put aside. */

/** A disk is spared a save for each key. */
const SAVE_DELAY_MS = isStudio ? 300 : 0;
const RETRY_MS = 1500;
/** Edits that are closer than this, and from one source, are undone together. */
const RUN_MS = 1000;
const [MOST_RELATIVES, MOST_UNDOS] = [200, 200];

/**
 * A rule file with the files that it names, as they are now.
 * @param {string} name
 */
export async function readRules(name) {
  const project = new Project(name);
  await project.gather();
  return project.rules;
}

export class Project extends EventTarget {
  /** @type {Map<string, string | null>} As the page has them. */
  #texts = new Map();
  /** @type {Map<string, string | null>} As the store had them, when last seen. */
  #saved = new Map();
  /** @type {Map<string, string>} Why a file could not be read. */
  faults = new Map();
  /** @type {string | undefined} Why the latest edits are not saved. */
  trouble;
  /** @type {Files[]} */
  #undos = [];
  /** @type {Files[]} */
  #redos = [];
  #lastEdit = { source: "", time: 0 };
  /** @type {Promise<unknown>} The store is asked for one thing at a time. */
  #storing = Promise.resolve();
  /** @type {Promise<unknown>} */
  #changing = Promise.resolve();
  #watching = new AbortController();
  #timer = 0;
  #folder = "";

  /** @param {string} name */
  constructor(name) {
    super();
    this.name = name;
  }

  /**
   * Reads the files, and follows them until `signal` aborts.
   * @param {AbortSignal} signal
   */
  async open(signal) {
    this.#folder = (await store.list()).folder;
    /** @type {Record<string, {base: string | null, text: string}>} */
    const unsaved = storage.read(this.#journal) ?? {};
    for (const [path, { base, text }] of Object.entries(unsaved)) {
      this.#saved.set(path, base);
      this.#texts.set(path, text);
    }
    await this.#inTurn(() => this.gather());
    signal.addEventListener("abort", () => {
      this.#watching.abort();
      void this.save();
    });
    void this.save().then(() => this.#watch(signal));
  }

  /** Where edits wait until the store has them, so that closing the tab loses none. */
  get #journal() {
    return `unsaved.${this.#folder}/${this.name}`;
  }

  /** @param {string} path */
  text(path) {
    return this.#texts.get(path) ?? null;
  }

  get isSaved() {
    return this.#unsaved().length === 0;
  }

  get canUndo() {
    return this.#undos.length > 0;
  }

  get canRedo() {
    return this.#redos.length > 0;
  }

  /** The rule file, then those that it mentions, and so on. Some may not exist. */
  get sources() {
    const paths = new Set([this.name]);
    for (const path of paths) {
      const named = isRuleFile(path) ? mentions(path, this.text(path) ?? "") : [];
      for (const other of named) if (paths.size < MOST_RELATIVES) paths.add(other);
    }
    return [...paths];
  }

  /** @param {string[]} paths */
  files(paths) {
    return Object.fromEntries(
      paths.flatMap((path) => {
        const text = this.text(path);
        return text === null ? [] : [/** @type {const} */ ([path, text])];
      }),
    );
  }

  /** @returns {Rules & {files: Files}} */
  get rules() {
    return { file: this.name, files: this.files(this.sources) };
  }

  /** The same, with the snapshots. */
  async rulesToTest() {
    const snapshots = snapshotsOf(this.name, (await store.list()).paths);
    await this.track(snapshots);
    return {
      file: this.name,
      files: this.files([...this.sources, ...snapshotsOf(this.name, [...this.#texts.keys()])]),
    };
  }

  /**
   * Also follows these files, whether or not they exist yet.
   * @param {string[]} paths
   */
  track(paths) {
    return this.#inTurn(() => this.#load(paths));
  }

  /**
   * @param {Files} files
   * @param {string} [source] What is being typed in, if anything is.
   */
  edit(files, source = "") {
    const isRun = source !== "" && source === this.#lastEdit.source && Date.now() - this.#lastEdit.time < RUN_MS;
    const old = this.#replace(files);
    if (!isRun) this.#remember(old);
    this.#lastEdit = { source, time: Date.now() };
    this.#edited();
  }

  /**
   * Makes the edit that the core works out. If the files change meanwhile, it is asked again.
   * @param {(rules: Rules) => Promise<Files>} ask
   * @param {{source?: string, withSnapshots?: boolean}} [how]
   */
  change(ask, { source = "", withSnapshots = false } = {}) {
    const changed = this.#changing.then(async () => {
      // The core must have seen each file that it replaces, even one that the rules do not name.
      for (let touched = /** @type {string[]} */ ([]); ;) {
        const rules = withSnapshots ? await this.rulesToTest() : this.rules;
        Object.assign(rules.files, this.files(touched));
        const files = await ask(rules);
        touched = Object.keys(files);
        await this.track(touched);
        if (touched.every((path) => this.text(path) === (rules.files[path] ?? null))) return this.edit(files, source);
      }
    });
    this.#changing = Promise.allSettled([changed]);
    return changed;
  }

  undo() {
    this.#travel(this.#undos, this.#redos);
  }

  redo() {
    this.#travel(this.#redos, this.#undos);
  }

  /** Resolves when the store has every edit, or `trouble` says why not. */
  save() {
    clearTimeout(this.#timer);
    return this.#reporting(async () => {
      for (const path of this.#unsaved()) {
        const text = this.text(path) ?? "";
        const now = (await store.write(path, this.#saved.get(path) ?? null, text)).text;
        if (now === text) this.#saved.set(path, text);
        else await this.#found(path, now);
      }
    });
  }

  /**
   * @param {Files[]} from
   * @param {Files[]} to
   */
  #travel(from, to) {
    const files = from.pop();
    if (!files) return;
    to.push(this.#replace(files));
    this.#lastEdit.source = "";
    this.#edited();
  }

  /** Returns the texts that were replaced. @param {Files} files */
  #replace(files) {
    const old = this.files(Object.keys(files));
    for (const [path, text] of Object.entries(files)) this.#texts.set(path, text);
    return old;
  }

  /** @param {Files} old */
  #remember(old) {
    if (Object.keys(old).length === 0) return;
    this.#undos = [...this.#undos.slice(-MOST_UNDOS), old];
    this.#redos = [];
  }

  #edited() {
    this.#noteUnsaved();
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.save(), SAVE_DELAY_MS);
    const announce = () => this.dispatchEvent(new Event("change"));
    if (this.sources.every((path) => this.#texts.has(path))) announce();
    else void this.#reporting(() => this.gather()).then(announce);
  }

  #unsaved() {
    return [...this.#texts.keys()].filter((path) => this.text(path) !== (this.#saved.get(path) ?? null));
  }

  #noteUnsaved() {
    const edits = this.#unsaved().map((path) => [path, { base: this.#saved.get(path) ?? null, text: this.text(path) }]);
    if (edits.length > 0) storage.write(this.#journal, Object.fromEntries(edits));
    else storage.remove(this.#journal);
    this.dispatchEvent(new Event("status"));
  }

  /** @param {() => Promise<unknown>} work */
  #inTurn(work) {
    const done = this.#storing.then(work);
    this.#storing = Promise.allSettled([done]);
    return done;
  }

  /** @param {() => Promise<unknown>} work */
  async #reporting(work) {
    this.trouble = await this.#inTurn(work).then(
      () => (this.isSaved ? undefined : this.trouble),
      (/** @type {Error} */ error) => error.message,
    );
    this.#noteUnsaved();
  }

  /** Reads those that are not known yet, and says if there were any. @param {string[]} paths */
  async #load(paths) {
    const unknown = paths.filter((path) => !this.#texts.has(path));
    if (unknown.length === 0) return false;
    for (const [path, { text, fault }] of Object.entries(await store.read(unknown))) {
      if (fault) this.faults.set(path, fault);
      if (this.#texts.has(path)) continue;
      this.#texts.set(path, text);
      this.#saved.set(path, text);
    }
    this.#watching.abort();
    return true;
  }

  /** Reads the sources that are not known yet. */
  async gather() {
    while (await this.#load(this.sources));
  }

  /**
   * The store has another text than was thought. It is the truth, and the page's own is put aside.
   * @param {string} path
   * @param {string | null} theirs
   */
  async #found(path, theirs) {
    const isEdited = () => this.#unsaved().includes(path) && this.text(path) !== theirs;
    if (theirs === null && isEdited()) {
      this.#saved.set(path, null);
      return this.#edited();
    }
    /** @type {Conflict | undefined} */
    let conflict;
    // Typing may go on while the copy is written.
    while (isEdited() && conflict?.text !== this.text(path)) {
      const text = this.text(path) ?? "";
      conflict = { path, text, copy: await keepCopy(path, text) };
    }
    if (this.text(path) !== theirs) this.#remember(this.files([path]));
    this.#texts.set(path, theirs);
    this.#saved.set(path, theirs);
    await this.gather();
    this.dispatchEvent(new Event("change"));
    if (conflict) this.dispatchEvent(new CustomEvent("conflict", { detail: conflict }));
  }

  /** @param {AbortSignal} signal */
  async #watch(signal) {
    while (!signal.aborted) {
      const watching = (this.#watching = new AbortController());
      const known = [...this.#saved.keys()];
      await store.watch(Object.fromEntries(this.#saved), watching.signal).catch(() => pause(RETRY_MS, watching.signal));
      watching.abort();
      if (signal.aborted) return;
      // What the watch saw may be this page's own save, so the files are read again in their turn.
      await this.#reporting(async () => {
        for (const [path, { text, fault }] of Object.entries(await store.read(known))) {
          if (fault) this.faults.set(path, fault);
          else this.faults.delete(path);
          if (text !== this.#saved.get(path)) await this.#found(path, text);
        }
      });
      if (this.trouble) await pause(RETRY_MS, signal).then(() => this.save());
    }
  }
}
