// What a user does on the page, for several tests.

import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";

/** @import { Page } from "./harness.js" */

/**
 * @param {Page} page
 * @param {string} name
 */
export const button = (page, name) => page.getByRole("button", { name, exact: true });

/**
 * The pit with this label, on the board that can be played.
 * @param {Page} page
 * @param {string} label
 */
export const pit = (page, label) => page.locator(".table, .set-up").getByLabel(new RegExp(`^\\S+ ${label}:`));

/**
 * Waits until so many moves have been played and shown.
 * @param {Page} page
 * @param {number} moves
 */
export const after = (page, moves) =>
  page.locator(`.table[data-moves="${moves}"]:is([data-state=choosing], [data-state=over])`).waitFor();

/**
 * What a screen reader says of each pit.
 * @param {Page} page
 */
export const pits = (page) => page.locator(".table .pit").evaluateAll((all) => all.map((pit) => pit.ariaLabel));

/**
 * Waits for something outside the page.
 * @param {() => boolean} isSo
 */
export async function until(isSo) {
  for (let tries = 0; tries < 1200 && !isSo(); tries++) await setTimeout(50);
  assert(isSo(), `never true: ${isSo}`);
}

/**
 * Starts `mine.toml` from a built-in, and waits for its board.
 * @param {import("./harness.js").Home} home
 * @param {string} parent
 */
export async function startWriting(home, parent) {
  const page = await home.visit(`#/author/new/${parent}`);
  await page.getByLabel("Call it").fill("mine");
  await button(page, "Start writing").click();
  await after(page, 0);
  return page;
}

/**
 * Starts the game whose page is open.
 * @param {Page} page
 * @param {string} opponent
 */
export async function startPlaying(page, opponent) {
  await page.getByLabel("Who plays as Player 2").selectOption(opponent);
  await button(page, "Play").click();
  await after(page, 0);
}
