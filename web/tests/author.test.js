// Writing a game, in each home.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { inEachHome, sower } from "./harness.js";
import { after, button, pit, startWriting, until } from "./steps.js";

/** @import { Home, Page } from "./harness.js" */

/** @type {(page: Page, name: string) => Promise<void>} */
const show = (page, name) => page.getByRole("tab", { name }).click();
/** @param {Page} page */
const source = (page) => page.getByLabel("The text of mine.toml");
/** @type {(home: Home, name?: string) => string} */
const onDisk = (home, name = "mine.toml") => readFileSync(join(home.folder, name), "utf8");
/** @type {(page: Page, label: string, seeds: number) => Promise<void>} */
const holds = (page, label, seeds) =>
  pit(page, label)
    .and(page.getByLabel(`: ${seeds} seed`))
    .waitFor();

/**
 * What `sower test` says of the studio's folder, or of the site's download.
 * @param {Home} home
 * @param {Page} page
 */
async function sowerTest(home, page) {
  if (home.name === "studio") {
    await page.getByText("Saved", { exact: true }).waitFor();
  } else {
    const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
    execFileSync("unzip", ["-qo", await download.path()], { cwd: home.folder });
  }
  return sower(home.folder, "test");
}

inEachHome("an error shows its place and its fix, and the board follows once it is fixed", async (home) => {
  const page = await startWriting(home, "oware");
  await pit(page, "A").click();
  await after(page, 1);
  await show(page, "Text");
  const text = 'name = "<img src=x>"\nextends = "oware"\n\n[board]\nseds = 2 # a short game\n';
  await source(page).fill(text);
  const problems = page.getByRole("region", { name: "Problems" });
  assert.match(await problems.getByRole("listitem").innerText(), /mine\.toml:5:1[^]*seds[^]*did you mean seeds/i);
  await holds(page, "B", 5);

  await button(page, "mine.toml:5:1").click();
  for (const key of ["ArrowRight", "e"]) await page.keyboard.press(key);
  await holds(page, "B", 3);
  assert.equal(await problems.innerText(), "");
  assert.match(await page.locator(".english [data-new]").first().innerText(), /\b(2|two) seeds/);
  assert.equal(await page.getByRole("heading", { level: 1 }).innerText(), "<img src=x>");

  await show(page, "Form");
  assert.equal(await page.getByLabel("Seeds", { exact: true }).first().inputValue(), "2");
  await page.locator('[data-key="board.seeds"]').getByLabel("One more").click();
  await holds(page, "B", 4);
  await page.reload();
  await holds(page, "B", 4);
  assert.equal(await source(page).inputValue(), text.replace("seds = 2", "seeds = 3"));
});

inEachHome("a position that is set up and played becomes a test, which can fail and be accepted", async (home) => {
  const page = await startWriting(home, "oware");
  await button(page, "Set up").click();
  await holds(page, "A", 4);
  await button(page, "Empty all").click();
  for (const label of ["A", "F", "a", "c"]) await pit(page, label).click();
  await button(page, "Play from here").click();
  await holds(page, "F", 1);
  await pit(page, "F").click();
  await after(page, 1);
  await button(page, "Save as a test").click();
  await page.getByLabel("Name of the test").fill("a two is taken");
  await button(page, "Save the test").click();
  await page.getByRole("tab", { name: "2 ✓" }).waitFor();
  assert.match(await sowerTest(home, page), /ok +a two is taken\n\n2 passed, 0 failed\n/);
  assert.match(onDisk(home), /position = "1,0,0,0,0,1\/1,0,1,0,0,0 0,0 1"\nmoves = "F"\nexpect.position = "\S+ 2,0 2"/);

  await page.getByLabel("Find a rule").fill("two-or-three");
  await page.locator('[data-key="capture.two-or-three.count"] input').fill("3");
  await show(page, "1 failing");
  assert.deepEqual(await page.locator(".still figcaption").allInnerTexts(), ["Before", "Expected", "After F"]);
  await button(page, "Accept").click();
  await page.getByRole("tab", { name: "2 ✓" }).waitFor();
  assert.match(await sowerTest(home, page), /2 passed, 0 failed\n/);
  assert.match(onDisk(home), /expect.position = "\S+ 0,0 2"/);
});

inEachHome(
  "the form adds a capture with a condition, drops an inherited one, and undoes that",
  async (home) => {
    const start = '# Mine\nextends = "oware" # for now\n';
    writeFileSync(join(home.folder, "mine.toml"), start);
    const page = await home.visit("#/author/mine.toml");
    const add = (/** @type {string} */ table, /** @type {string} */ key) =>
      page.getByLabel(`Add a key to ${table}`, { exact: true }).selectOption(key);
    await page.getByLabel("Name for a new entry in capture").fill("fours");
    await page.keyboard.press("Enter");
    await add("capture.fours", "when");
    await page.locator('[data-key="capture.fours.when"] select').selectOption({ label: "drop" });
    await add("capture.fours", "next");
    await add("capture.fours.next", "count");
    await page.keyboard.type("2, 6");
    const added = `${start}\n[capture.fours]\nwhen = "drop"\nnext.count = [2, 6]\n`;
    await until(() => onDisk(home) === added);

    const inherited = page.locator(".english li", { hasText: "two-or-three" });
    await inherited.waitFor();
    await button(page, "Drop capture.two-or-three").click();
    await inherited.waitFor({ state: "detached" });
    await until(() => onDisk(home).includes("two-or-three = false"));
    await button(page, "Undo").click();
    await until(() => onDisk(home) === added);
  },
  ["studio"],
);

inEachHome("suggested tests, the diff and the playtest are each a click away", async (home) => {
  const page = await startWriting(home, "kalah");
  await page.getByLabel("Pits", { exact: true }).fill("3");
  await page.getByRole("tab", { name: "1 failing" }).waitFor();
  await show(page, "Diff");
  await page.getByText("They differ from the start").waitFor();
  await show(page, "Suggestions");
  await page.getByRole("button", { name: "Add all" }).click();
  await page.getByText("Every rule is set off by a test.").waitFor();
  await show(page, "Playtest");
  await page.locator(".chart", { hasText: "Results" }).locator("rect").first().waitFor();

  await page.getByLabel("Play for").selectOption("5 minutes");
  await button(page, "Run").click();
  await page.locator(".table .pit[data-legal]").first().click();
  await after(page, 1);
  await button(page, "Cancel").click();
  await page.getByText("Cancelled.").waitFor();
});

inEachHome("a script that never ends is reported, and the page goes on", async (home) => {
  const page = await startWriting(home, "oware");
  await show(page, "Text");
  await button(page, "Add a script").click();
  await page.getByLabel("The text of mine.rhai").fill("fn after_move(game, move) {\n  loop {}\n}\n");
  await pit(page, "A").click();
  const problem = page.getByRole("region", { name: "Problems" }).getByText(/^mine\.rhai:2:/);
  await problem.waitFor();
  await page.getByLabel("The text of mine.rhai").fill("fn after_move(game, move) {\n  game.move_again();\n}\n");
  await problem.waitFor({ state: "detached" });
  await pit(page, "A").click();
  await after(page, 1);
  assert.equal(await page.locator(".headline").innerText(), "Player 1 to move");
});

inEachHome(
  "a script that is added is the one that is there already",
  async (home) => {
    const script = "// Mine\n";
    writeFileSync(join(home.folder, "mine.toml"), 'extends = "oware"\n');
    writeFileSync(join(home.folder, "mine.rhai"), script);
    const page = await home.visit("#/author/mine.toml");
    await show(page, "Text");
    await button(page, "Add a script").click();
    await until(() => onDisk(home).includes("mine.rhai"));
    assert.equal(await page.getByLabel("The text of mine.rhai").inputValue(), script);
    assert.equal(onDisk(home, "mine.rhai"), script);
  },
  ["studio"],
);

inEachHome(
  "the page follows another editor, and a conflict loses neither version",
  async (home) => {
    const file = join(home.folder, "mine.toml");
    const rules = (/** @type {number} */ seeds) => `extends = "oware"\nboard.seeds = ${seeds}\n`;
    writeFileSync(file, rules(2));
    const page = await home.visit("#/author/mine.toml");
    await holds(page, "A", 2);
    writeFileSync(file, rules(3));
    await holds(page, "A", 3);

    // The page's save is held up until the other editor has saved.
    await page.route("**/api/files/write", (route) => (writeFileSync(file, rules(6)), route.continue()), { times: 1 });
    await show(page, "Text");
    await source(page).fill(rules(5));
    await page.getByText("was changed elsewhere").waitFor();
    await holds(page, "A", 6);
    assert.deepEqual([onDisk(home), onDisk(home, "mine.toml.1.conflict")], [rules(6), rules(5)]);
    await button(page, "Use mine instead").click();
    await until(() => onDisk(home) === rules(5));
    assert.equal(onDisk(home, "mine.toml.2.conflict"), rules(6));

    // An edit that could not be saved is still there after a reload.
    await page.route("**/api/files/write", (route) => route.abort());
    await source(page).fill(rules(7));
    await page.getByText("Not saved").waitFor();
    page.on("dialog", (dialog) => dialog.accept());
    await page.reload();
    await holds(page, "A", 7);
    await page.unroute("**/api/files/write");
    await until(() => onDisk(home) === rules(7));
  },
  ["studio"],
);

inEachHome(
  "two tabs of one browser stay in step",
  async (home) => {
    const page = await startWriting(home, "oware");
    const other = await page.context().newPage();
    await other.goto(page.url());
    await other.locator('[data-key="board.seeds"]').getByLabel("One more").click();
    await holds(page, "A", 5);
  },
  ["site"],
);
