// Playing as a newcomer does: by keyboard, on a phone, by link, and through reloads.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { deflateSync, inflateSync } from "node:zlib";

import { inEachHome, sower } from "./harness.js";
import { after, button, pits, startPlaying } from "./steps.js";

/** @import { Page } from "./harness.js" */

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true };

/** A link's route, made as docs/browser.md says. @param {unknown} letter */
const route = (letter) => `#/link/1.${deflateSync(JSON.stringify(letter)).toString("base64url")}`;

/** @param {Page} page */
async function sendLink(page) {
  await button(page, "Send link").click();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await button(page, "Close").click();
  return link;
}

/** @param {Page} page */
const spoken = (page) => page.locator("#announcements").innerText();

inEachHome("a whole game is played by keyboard, from what a screen reader says, and then reviewed", async (home) => {
  const rules = { file: "small.toml", files: { "small.toml": "extends = 'kalah'\nboard.pits = 3\nboard.seeds = 3" } };
  const page = await home.visit(route({ game: { rules, seats: ["human", "level-8"], names: ["Ama"] } }));
  const table = page.locator(".table:is([data-state=choosing], [data-state=over])");
  await after(page, 0);
  await page.locator(".pit[tabindex='0']").focus();
  while ((await table.getAttribute("data-state")) !== "over") {
    const [, move] = [...(await spoken(page)).matchAll(/Ama to move\. Choose from (\d)/g)].at(-1) ?? [];
    const moves = await table.getAttribute("data-moves");
    for (const key of ["ArrowLeft", "ArrowLeft", ...Array(Number(move) - 1).fill("ArrowRight"), "Enter"])
      await page.keyboard.press(key);
    await page.locator(`.table:not([data-moves="${moves}"])`).waitFor();
    assert.match(await spoken(page), new RegExp(`Ama plays ${move}: .* Ama has \\d+, Computer has \\d+\\.`));
  }
  const result = page.getByRole("dialog", { name: "Computer wins" });
  assert.match(await spoken(page), /Computer wins, \d+ to \d+\./);

  await result.getByRole("button", { name: "Review" }).click();
  await page.locator(".turning-points button", { hasText: "Ama" }).first().click();
  assert.match(await page.locator(".move-card h2").innerText(), /^Loses .* was better\.$/);
  assert.notEqual(await page.locator(".graph-lapse").count(), 0);
});

inEachHome("a reload in mid-move loses nothing, and undo, hint and resign work on", async (home) => {
  const page = await home.visit("#/game/kalah", { reducedMotion: "no-preference" });
  await startPlaying(page, "human");
  await page.getByLabel("Player 1's pit 2:").click();
  await page.locator(".table[data-state=sowing] .hand[data-holds]").waitFor();
  await page.reload();
  await after(page, 1);
  assert.equal(await page.locator(".seed").count(), 48);
  assert.match(await page.locator(".log").innerText(), /Player 1 plays 2: 4 seeds/);

  await page.goto(new URL("#/", page.url()).href);
  await page.locator(".saved").getByRole("link", { name: "Kalah" }).click();
  await after(page, 1);
  await button(page, "Resign").click();
  await page.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
  await page.getByRole("dialog", { name: "Player 1 wins" }).getByRole("button", { name: "Close" }).click();
  await button(page, "Undo").click();
  await page.locator(".table[data-state=choosing]").waitFor();
  await button(page, "Undo").click();
  await after(page, 0);
  await button(page, "Hint").click();
  await page.locator(".pit[data-hint][data-legal]").waitFor();
});

inEachHome("two people play by link, and an old link takes no move away", async (home) => {
  const ama = await home.visit("#/game/oware");
  await ama.getByLabel("Name of Player 1").fill("<b>Ama</b>");
  await startPlaying(ama, "away");
  await ama.getByLabel(/^Pit C:/).click();
  const first = await sendLink(ama);
  const letter = JSON.parse(inflateSync(Buffer.from(first.split("#/link/1.")[1], "base64url")).toString());
  assert.deepEqual([letter.game.rules, letter.game.moves, letter.seat], [{ id: "oware" }, ["C"], 2]);

  const kofi = await home.visit(first, PHONE);
  await after(kofi, 1);
  assert.equal(await kofi.locator(".player b").first().innerText(), "<b>Ama</b>");
  assert.equal(await kofi.locator(".board[data-upright]").count(), 1);
  await kofi.getByLabel(/^Pit A:/).tap({ force: true });
  await kofi.locator(".detail", { hasText: "Pit A is not yours" }).waitFor();
  await kofi.getByLabel(/^Pit b:/).tap();

  const address = ama.url();
  await ama.goto(await sendLink(kofi));
  await after(ama, 2);
  assert.deepEqual([ama.url(), await pits(ama)], [address, await pits(kofi)]);
  await ama.goto(first);
  await ama.locator(".table[data-moves='2'] .detail", { hasText: "from earlier in this game" }).waitFor();
});

inEachHome("a link of release 0.2 opens the same game, for the same seat", async (home) => {
  const frozen = (/** @type {string} */ name) =>
    readFileSync(new URL(`../../tests/frozen/0.2/${name}`, import.meta.url), "utf8");
  const { moves, names, position, comments } = JSON.parse(frozen("unfinished.json"));
  const page = await home.visit(frozen("link.txt").trim());
  await page.locator(`.table[data-moves="${moves.length}"][data-state=choosing]`).waitFor();
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
  await download.saveAs(`${home.folder}/link.sower`);
  const game = JSON.parse(sower(home.folder, "replay", "link.sower", "--json"));
  assert.deepEqual([game.names, game.position, game.comments], [names, position, comments]);
});

inEachHome("a bad link says what is wrong with it", async (home) => {
  const good = route({ game: { rules: { id: "oware" }, moves: ["A", "a", "B"] } });
  const page = await home.visit();
  for (const [link, message] of [
    [good.slice(0, -6), "damaged, or was cut short"],
    [good.replace("/1.", "/2."), "a newer Sower"],
    [route({ game: { rules: { id: "oware" }, names: ["x".repeat(1 << 20)] } }), "more than 1 MiB"],
    [route({ game: { rules: { id: "oware" } }, seat: 0 }), "damaged, or was cut short"],
    [route(null), "damaged, or was cut short"],
    [route({ game: { rules: { id: "oware" }, moves: ["A", "A"] } }), "Move 2, `A`: pit A is not yours"],
    [route({ game: { rules: { id: "oware" }, seats: ["exec:bot"] } }), "A program cannot take a seat"],
    ["#/play/nothing", "not kept in this browser"],
  ]) {
    await page.goto(new URL(link, page.url()).href);
    await page.getByRole("alert").getByText(message).waitFor();
  }
  await page.goto(new URL(`${good}).`, page.url()).href);
  await after(page, 3);
});

inEachHome("a record that is downloaded is read by the binary, and opens again", async (home) => {
  const page = await home.visit(route({ game: { rules: { id: "bao" } } }));
  await page.locator(".pit[data-pit='10']").click();
  await page.locator(".way[data-move='11ccw']").click();
  await after(page, 1);
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
  const file = `${home.folder}/bao.sower`;
  await download.saveAs(file);
  assert.deepEqual(JSON.parse(sower(home.folder, "replay", file, "--json")).moves, ["11ccw"]);

  const other = await home.visit();
  await button(other, "Open").click();
  await other
    .getByLabel("A saved game")
    .setInputFiles({ name: "bad.sower", mimeType: "text/plain", buffer: Buffer.from("hello") });
  await other.getByRole("alert").getByText("There is no game in it").waitFor();
  await other
    .getByLabel("A saved game")
    .setInputFiles({ name: "bao.sower", mimeType: "text/plain", buffer: readFileSync(file) });
  await after(other, 1);
  assert.deepEqual(await pits(other), await pits(page));
});

inEachHome("a game is found by search, and learnt by making each move that is pointed at", async (home) => {
  const page = await home.visit("", PHONE);
  await page.getByRole("searchbox").fill("united states 2x6");
  await page.locator(".found ~ .shelf").getByRole("link", { name: "Kalah", exact: true }).click();
  await page.getByRole("link", { name: "Learn this game" }).click();
  await page.getByRole("heading", { name: "The board" }).waitFor();
  const steps = await page.getByLabel("Step", { exact: true }).locator("option").count();
  assert(steps > 5);
  await button(page, "Next").click();
  await page.getByRole("heading", { name: "The aim" }).waitFor();
  for (let step = 3; step <= steps; step++) {
    await button(page, "Next").click();
    if (step === 3) await page.reload();
    await page.locator(".table[data-state=choosing] .pit[data-hint]").tap({ force: true });
    await page.locator(".tools .primary, .detail[data-tone=bad]").waitFor();
    assert.match(page.url(), new RegExp(`/${step}$`));
  }
  await button(page, "Play").click();
  await page.getByRole("form", { name: "New game" }).waitFor();
});

inEachHome("Bao is learnt from the board to a win, by pressing what each step points at", async (home) => {
  const page = await home.visit("#/learn/bao");
  await page.getByRole("heading", { name: "Each player has two rows" }).waitFor();
  await page.locator(".named").nth(7).waitFor();
  const steps = await page.getByLabel("Step", { exact: true }).locator("option").count();
  const [headline, done] = [page.locator(".headline"), page.locator(".tools .primary")];
  /** @type {string[]} */
  const told = [];
  for (let step = 1; step <= steps; step++) {
    await page.locator(`.lesson[data-step="${step}"]`).waitFor();
    if ((await headline.innerText()).includes("if you try")) {
      await page.locator(".pit[data-hint]").press("Enter");
      await page.locator(".detail[data-tone=bad]", { hasText: "cannot be played" }).waitFor();
    }
    while (!(await done.isVisible())) {
      const moves = await page.locator(".table").getAttribute("data-moves");
      const wanted = (await headline.innerText()).includes("any move") ? "" : "[data-hint]";
      const pit = page.locator(`.pit[data-legal]${wanted}`).first();
      if (await pit.isVisible()) await pit.press("Enter");
      const choice = page.locator(`.choice${wanted}`).first();
      if (await choice.isVisible()) await choice.press("Enter");
      await page.locator(`.table:not([data-moves="${moves}"]) .detail[data-tone=good]`).waitFor({ state: "attached" });
    }
    told.push(`${await headline.innerText()} ${await page.locator(".detail").innerText()}`);
    if (step < steps) await page.keyboard.press("n");
  }
  assert(told.some((text) => text.includes("Your pit 12 lost its mark")));
  assert.match(told[steps - 2], /^Player 1 wins\. You sowed .*, captured 2 seeds from the enemy's pit 13/);
});

inEachHome("a puzzle tells a wrong answer from the right one", async (home) => {
  const page = await home.visit("#/puzzles/micro-wari");
  await button(page, "Solution").click();
  const best = await page.locator(".pit[data-hint]").getAttribute("data-pit");
  await page.locator(`.pit[data-legal]:not([data-pit="${best}"])`).first().click();
  await button(page, "Try again").click();
  await page.locator(`.pit[data-legal][data-pit="${best}"]`).click();
  await page
    .locator(".verdict")
    .getByText(/^Yes: with best play/)
    .waitFor();
  await page.reload();
  await button(page, "Puzzle 1, answer seen").waitFor();
});
