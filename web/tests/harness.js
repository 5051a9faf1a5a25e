// Starts either of the page's homes, and a headless Chromium on it.
//
// SOWER names the binary (target/debug/sower), and CHROMIUM the browser (`chromium` on the PATH).
// HOMES=studio or HOMES=site tests only one. With LIVE=1 the page's files come from web/ as they
// are now, so that an edit needs no build.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").BrowserContextOptions} Options */
/** @typedef {"studio" | "site"} HomeName */
/**
 * @typedef {object} Home
 * @property {HomeName} name
 * @property {string} folder An empty folder, on which the studio works.
 * @property {(address?: string, options?: Options) => Promise<Page>} visit Opens a route such as
 *   `#/author`, or a whole link, in a browser that has never been here.
 * @property {() => Promise<void>} stop Takes the server away.
 * @property {() => Promise<void>} close Also fails if a page threw, broke its content security
 *   policy or asked another host for anything.
 */

const WEB = fileURLToPath(new URL("..", import.meta.url));
const SOWER = process.env.SOWER ?? join(WEB, "../target/debug/sower");
const IS_LIVE = process.env.LIVE === "1";
export const SITE = join(WEB, "../target/site");

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** @type {Promise<import("playwright-core").Browser> | undefined} */
let browser;

function launch() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  assert(executablePath, "these tests need `chromium` on the PATH, or its path in CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

export async function closeBrowser() {
  await (await browser)?.close();
  browser = undefined;
}

/** @param {string} path */
const isFile = (path) => statSync(path, { throwIfNoEntry: false })?.isFile() === true;

/** @param {string} folder */
async function startStudio(folder) {
  const child = spawn(SOWER, ["studio", "--port", "0", "--no-open"], {
    cwd: folder,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(child, "exit");
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), ended]);
  const address = /http\S+/.exec(line)?.[0];
  assert(address, "the studio printed no address");
  return { address, stop: async () => void (child.kill(), await ended) };
}

/** A plain file host, with the site in a folder of it. */
async function startSite() {
  assert(existsSync(SITE), "build the site first, with web/build");
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://host");
    const file = join(SITE, pathname.replace(/^\/games\//, "") || "index.html");
    if (!pathname.startsWith("/games/") || !isFile(file)) return void response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": TYPES[extname(file)] ?? "application/octet-stream" });
    response.end(readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const stop = async () => void server.close().closeAllConnections();
  return { address: `http://127.0.0.1:${port}/games/`, stop };
}

/**
 * @param {import("playwright-core").BrowserContext} context
 * @param {string} address
 */
function serveLive(context, address) {
  const top = new URL(address).pathname;
  /** @param {URL} url */
  const file = (url) => join(WEB, url.pathname.slice(top.length) || "index.html");
  return context.route(
    (url) => isFile(file(url)) && !url.pathname.endsWith("/home.js"),
    (route) => route.fulfill({ path: file(new URL(route.request().url())) }),
  );
}

/**
 * @param {HomeName} name
 * @returns {Promise<Home>}
 */
export async function start(name) {
  const folder = mkdtempSync(join(tmpdir(), "sower-"));
  const { address, stop } = name === "studio" ? await startStudio(folder) : await startSite();
  /** @type {import("playwright-core").BrowserContext[]} */
  const contexts = [];
  /** @type {string[]} */
  const faults = [];

  /** @type {Home["visit"]} */
  async function visit(route = "", options = {}) {
    const context = await (
      await (browser ??= launch())
    ).newContext({
      viewport: { width: 1280, height: 800 },
      reducedMotion: "reduce",
      serviceWorkers: IS_LIVE ? "block" : "allow",
      permissions: ["clipboard-read", "clipboard-write"],
      ...options,
    });
    contexts.push(context);
    context.setDefaultTimeout(60_000);
    context.on("weberror", (fault) => faults.push(`${fault.error().stack}`));
    context.on("console", (line) => /Content Security Policy/.test(line.text()) && faults.push(line.text()));
    context.on("request", (request) => {
      if (new URL(request.url()).origin !== new URL(address).origin) faults.push(`asked for ${request.url()}`);
    });
    if (IS_LIVE) await serveLive(context, address);
    const page = await context.newPage();
    await page.goto(new URL(route, address).href);
    return page;
  }

  async function close() {
    await Promise.all(contexts.map((context) => context.close()));
    await stop();
    rmSync(folder, { recursive: true });
    assert.deepEqual(faults, []);
  }

  return { name, folder, visit, stop, close };
}

let isClosing = false;

/**
 * One test for each of `homes`, on a server and a folder of its own.
 * @param {string} title
 * @param {(home: Home) => Promise<void>} body
 * @param {HomeName[]} [homes]
 */
export function inEachHome(title, body, homes = ["studio", "site"]) {
  if (!isClosing) after(closeBrowser);
  isClosing = true;
  for (const name of homes.filter((name) => (process.env.HOMES ?? name).includes(name))) {
    test(`${name}: ${title}`, { timeout: 300_000 }, async () => {
      const home = await start(name);
      try {
        await body(home);
      } finally {
        await home.close();
      }
    });
  }
}

/**
 * Runs the binary in `folder`, and returns what it printed once it is known to have succeeded.
 * @param {string} folder
 * @param {string[]} words
 */
export function sower(folder, ...words) {
  const { status, stdout, stderr } = spawnSync(SOWER, words, { cwd: folder, encoding: "utf8" });
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}
