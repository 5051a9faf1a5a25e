// Opens a record from a file, or a link that is pasted in.

import { el, fill } from "../dom.js";
import { ask } from "../engine.js";
import * as saves from "../play/saves.js";
import { href } from "../routes.js";
import { dialog } from "../ui/dialog.js";
import { sentence } from "../ui/failure.js";

/** In bytes. */
const LARGEST_FILE = 2 << 20;

export function openDialog() {
  const closed = new AbortController();
  const status = el("p", { class: "warning", role: "alert" });
  const which = el("input", { type: "number", min: 1, value: 1 });
  const whichField = el("label", { class: "field", hidden: true });
  const link = el("input", { placeholder: "https://…#/link/…", autocomplete: "off" });
  const file = el("input", { type: "file", onchange: () => ((whichField.hidden = true), void open()) });

  /** @param {File} chosen */
  async function openFile(chosen) {
    if (chosen.size > LARGEST_FILE)
      throw new Error(`${chosen.name} is over ${LARGEST_FILE >> 20} MiB. \`sower replay\` reads files of any size.`);
    const bytes = Array.from(new Uint8Array(await chosen.arrayBuffer()));
    const number = whichField.hidden ? undefined : Math.max(1, Math.floor(which.valueAsNumber) || 1);
    /** @type {{game: import("../types.js").Game | null, games: number, notes: string[]}} */
    const { game, games, notes } = await ask({ ask: "open", bytes, number }, { signal: closed.signal, slow: true });
    if (!game) {
      fill(whichField, `The file has ${games} games. Which?`, which).hidden = false;
      which.max = String(games);
      return which.focus();
    }
    const key = saves.add({
      game: { ...game, seed: saves.newSeed() },
      near: Math.max(0, game.seats?.indexOf("human") ?? 0),
      away: [],
    });
    saves.arrivals.set(key, { notice: notes.map(sentence).join(" ") });
    location.hash = href("play", key);
  }

  async function open() {
    const [chosen, text] = [file.files?.[0], /#\/link\/(\S+)/.exec(link.value)?.[1]];
    fill(status);
    try {
      if (text) location.hash = href("link", text);
      else if (chosen) await openFile(chosen);
      else
        fill(
          status,
          link.value ? "That is not a link to a game: it has no #/link/ in it." : "Choose a file, or paste a link.",
        );
    } catch (error) {
      fill(status, sentence(error));
    }
  }

  dialog(
    "Open a game",
    el(
      "form",
      { onsubmit: (/** @type {Event} */ event) => (event.preventDefault(), open()) },
      el("label", { class: "field" }, "A saved game, or a record from OGN, PlayOK or PlayStrategy", file),
      whichField,
      el("label", { class: "field" }, "Or a link that you were sent", link),
      status,
      el("button", { class: "primary" }, "Open"),
    ),
  ).addEventListener("close", () => closed.abort());
}
