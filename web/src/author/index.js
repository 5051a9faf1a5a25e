// Writing games: `#/author` lists them, `#/author/new/ID` starts one, and `#/author/PATH` opens one.

import { edit } from "./editor.js";
import { library } from "./library.js";
import { isRuleFile } from "./paths.js";

/**
 * @param {HTMLElement} root
 * @param {import("../types.js").Route} route
 */
export function mount(root, { path, signal }) {
  const file = path.join("/");
  return isRuleFile(file) ? edit(root, file, signal) : library(root, path[0] === "new" ? path[1] : undefined, signal);
}
