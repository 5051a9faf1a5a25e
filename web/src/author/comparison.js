// Two versions of a text side by side, with the lines that only one has marked.

import { el } from "../dom.js";

/** Beyond this many pairs of lines, all between the common start and end is marked. */
const MOST_PAIRS = 4_000_000;

/**
 * For each of the two, the indexes of its lines that are in their longest common subsequence.
 * @param {string[]} one
 * @param {string[]} other
 */
function shared(one, other) {
  const found = [new Set(), new Set()];
  const pair = (/** @type {number} */ a, /** @type {number} */ b) => [found[0].add(a), found[1].add(b)];
  let [start, ends] = [0, [one.length, other.length]];
  for (; start < Math.min(...ends) && one[start] === other[start]; start++) pair(start, start);
  while (start < Math.min(...ends) && one[ends[0] - 1] === other[ends[1] - 1]) {
    ends = [ends[0] - 1, ends[1] - 1];
    pair(ends[0], ends[1]);
  }
  const [rows, columns] = [ends[0] - start, ends[1] - start];
  if (rows * columns > MOST_PAIRS) return found;

  const longest = Array.from({ length: rows + 1 }, () => new Uint16Array(columns + 1));
  const isSame = (/** @type {number} */ a, /** @type {number} */ b) => one[start + a] === other[start + b];
  for (let a = rows - 1; a >= 0; a--) {
    for (let b = columns - 1; b >= 0; b--) {
      longest[a][b] = isSame(a, b) ? longest[a + 1][b + 1] + 1 : Math.max(longest[a + 1][b], longest[a][b + 1]);
    }
  }
  for (let a = 0, b = 0; a < rows && b < columns;) {
    if (isSame(a, b)) pair(start + a++, start + b++);
    else if (longest[a + 1][b] >= longest[a][b + 1]) a++;
    else b++;
  }
  return found;
}

/**
 * @param {[string, string]} titles
 * @param {[string, string]} texts
 */
export function comparison(titles, texts) {
  const lines = texts.map((text) => text.split("\n"));
  const common = shared(lines[0], lines[1]);
  const side = (/** @type {string} */ title, /** @type {number} */ index) => {
    const marked = lines[index].map((line, at) =>
      common[index].has(at) ? `${line}\n` : el(index === 0 ? "del" : "ins", {}, `${line}\n`),
    );
    return el("figure", {}, el("figcaption", {}, title), el("pre", { tabindex: 0 }, marked));
  };
  return el("div", { class: "versions" }, titles.map(side));
}
