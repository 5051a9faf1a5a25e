// Paths in an author's folder, with `/` between their steps.

import { href } from "../routes.js";

/** With its final `/`, or empty. @param {string} path */
export const folderOf = (path) => path.slice(0, path.lastIndexOf("/") + 1);

/** @param {string} path */
export const stemOf = (path) => path.slice(folderOf(path).length).replace(/\.[^.]*$/, "");

/** @param {string} path */
export const isRuleFile = (path) => /\.toml$/i.test(path);

/** @param {string} path */
export const addressOf = (path) => href("author", ...path.split("/"));

/**
 * @param {string} ruleFile
 * @param {string[]} paths
 */
export function snapshotsOf(ruleFile, paths) {
  const start = `${folderOf(ruleFile)}snapshots/${stemOf(ruleFile)}__`;
  return paths.filter((path) => path.startsWith(start) && path.endsWith(".snap"));
}

/**
 * Every file that a rule file might name. The core decides which of them it does.
 * A path that leaves the folder keeps its leading `..` or `/`.
 * @param {string} path
 * @param {string} text
 */
export function mentions(path, text) {
  const quoted = text.matchAll(/"([^"\n]{1,255}\.(?:toml|rhai))"|'([^'\n]{1,255}\.(?:toml|rhai))'/gi);
  return [...quoted].map(([, double, single]) => {
    const named = double ?? single;
    if (named.startsWith("/")) return named;
    /** @type {string[]} */
    const steps = [];
    for (const step of (folderOf(path) + named).split("/")) {
      if (step === ".." && steps.length > 0 && steps.at(-1) !== "..") steps.pop();
      else if (step !== "." && step !== "") steps.push(step);
    }
    return steps.join("/");
  });
}
