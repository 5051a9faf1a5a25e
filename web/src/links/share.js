// Offers a link to a game.

import { el, fill } from "../dom.js";
import { ask } from "../engine.js";
import { isStudio } from "../home.js";
import { href } from "../routes.js";
import { dialog } from "../ui/dialog.js";
import { button } from "../ui/icons.js";
import { encode } from "./format.js";

/**
 * @param {import("../types.js").View} view
 * @param {number[]} away The seats of those who play by link.
 */
export async function offerLink({ game, mover, title, board }, away) {
  const seat = away.find((seat) => seat === mover) ?? away.at(0);
  const text = await encode({ game: await ask({ ask: "share", game }), seat });
  const url = new URL(href("link", text), location.href).href;
  /** @type {HTMLInputElement} */
  const field = el("input", { readonly: true, value: url, "aria-label": "Link", onfocus: () => field.select() });
  const status = el("p", { class: "note", role: "status" });
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(url);
      fill(status, "Copied.");
    } catch {
      field.focus();
      fill(status, "This browser would not copy it. It is selected, for you to copy.");
    }
  };
  // Closing the system's sheet rejects, and is no failure.
  const share = () => navigator.share({ title, url }).catch(() => {});
  dialog(
    seat === undefined ? "Share this game" : `Send this to ${board.names[seat]}`,
    el(
      "p",
      {},
      seat === undefined
        ? "The link holds the whole game, and needs no server."
        : "They move, and send you a link back. Open it, and this game goes on.",
    ),
    field,
    isStudio &&
      el(
        "p",
        { class: "note" },
        "This address is your own studio's. On another machine, paste the link into Open, in any Sower's gallery.",
      ),
    el(
      "div",
      { class: "actions" },
      status,
      "share" in navigator && el("button", { onclick: share }, "Share…"),
      button("link", "Copy link", copy, { class: "primary", autofocus: true }),
    ),
  );
}
