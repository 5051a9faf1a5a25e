// What each home has to do for a player: a whole game, a link, and on the site, no network.

import assert from "node:assert/strict";
import { join } from "node:path";

import { inEachHome, sower } from "./harness.js";
import { after, button, pit, pits, startPlaying, startWriting } from "./steps.js";

/** @import { Page } from "./harness.js" */

/** @param {Page} page */
async function playToTheEnd(page) {
  const table = page.locator(".table:is([data-state=choosing], [data-state=over])");
  while ((await table.getAttribute("data-state")) !== "over") {
    const moves = await table.getAttribute("data-moves");
    await table.locator(".pit[data-legal]").last().click();
    await page.locator(`.table:not([data-moves="${moves}"])`).waitFor();
  }
}

inEachHome("a whole game against the computer ends as its record says", async (home) => {
  const page = await home.visit();
  await page.getByRole("link", { name: "Kalah", exact: true }).click();
  await startPlaying(page, "level-1");
  await playToTheEnd(page);
  await page.reload();
  await page.locator(".table[data-state=over]").waitFor();

  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
  await download.saveAs(join(home.folder, "game.sower"));
  const replayed = JSON.parse(sower(home.folder, "replay", "game.sower", "--json"));
  const scores = (await page.locator(".player-score").allTextContents()).map((text) => Number(text.replace(/\D/g, "")));
  assert.deepEqual([replayed.over, replayed.scores], [true, scores]);
  assert.equal(scores[0] + scores[1], 48);
});

inEachHome("a link carries a game, with its author's own rules, to another browser", async (home) => {
  const page = await startWriting(home, "oware");
  await page.getByLabel("Pits", { exact: true }).fill("4");
  await pit(page, "E").waitFor({ state: "detached" });
  await button(page, "Play it").click();
  await startPlaying(page, "away");
  await pit(page, "B").click();
  await button(page, "Send link").click();
  const link = await page.getByLabel("Link", { exact: true }).inputValue();

  const friend = await home.visit(link);
  await after(friend, 1);
  assert.equal((await pits(friend)).length, 8);
  assert.deepEqual(await pits(friend), await pits(page));
  await pit(friend, "a").click();
  await button(friend, "Send link").click();
  await page.goto(await friend.getByLabel("Link", { exact: true }).inputValue());
  await after(page, 2);
  assert.deepEqual(await pits(page), await pits(friend));

  await friend.goto(link.slice(0, -20));
  assert.match(await friend.getByRole("alert").filter({ hasText: "did not open" }).innerText(), /link/);
});

inEachHome(
  "after one visit, games are played and written with no server",
  async (home) => {
    const page = await home.visit();
    await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
    const session = await page.context().newCDPSession(page);
    assert.deepEqual((await session.send("Page.getAppManifest")).errors, []);
    await home.stop();

    await page.reload();
    await page.getByRole("link", { name: "Oware", exact: true }).click();
    await startPlaying(page, "level-1");
    await pit(page, "C").click();
    await after(page, 2);
    await page.goto(page.url().replace(/#.*/, "#/author"));
    await button(page, "Start writing").click();
    await after(page, 0);
  },
  ["site"],
);
