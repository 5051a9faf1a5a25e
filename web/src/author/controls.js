// The control for one key's value.

import { el, fill, set } from "../dom.js";
import { takes, wordsOf, written } from "./schema.js";

/** @import { Setting } from "./requests.js" */
/** @import { Schema } from "./schema.js" */

/**
 * @typedef {object} Control
 * @property {HTMLElement} element
 * @property {(own: unknown, inherited: unknown) => void} show
 */
/** @typedef {(schema: Schema, id: string, change: (to: Setting) => void) => Control} Maker */

/** @type {Maker} */
function choice(schema, id, change) {
  const words = wordsOf(schema).map((word) => word.const);
  const isYesOrNo = words.length === 0;
  /** @type {(value: unknown) => string} */
  const name = (value) => (isYesOrNo ? (value ? "yes" : "no") : written(value));
  const select = el("select", { id });
  select.addEventListener("change", () => change(select.value ? { value: JSON.parse(select.value) } : "nothing"));
  let offered = "";
  return {
    element: select,
    show(own, inherited) {
      const unset = inherited === undefined ? "default" : `${name(inherited)} (inherited)`;
      const current = own ?? inherited ?? words[0];
      const options = [
        ...(isYesOrNo ? [true, false] : words).map((value) => [JSON.stringify(value), name(value)]),
        ...(takes(schema, "array") ? [[JSON.stringify([current || words[0]].flat()), "a list…"]] : []),
        ...(!isYesOrNo && (inherited !== undefined || own === false) ? [["false", "back to the default"]] : []),
      ];
      // An open list closes if its options are replaced.
      if (offered !== (offered = JSON.stringify([unset, options]))) {
        fill(
          select,
          el("option", { value: "" }, unset),
          options.map(([value, label]) => el("option", { value }, label)),
        );
      }
      select.value = own === undefined ? "" : JSON.stringify(own);
    },
  };
}

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} box
 * @param {(text: string) => Setting} read
 * @param {(value: unknown) => string} write
 * @param {(to: Setting) => void} change
 * @returns {Control["show"]}
 */
function typedIn(box, read, write, change) {
  let [text, isBeingTyped] = ["", false];
  box.addEventListener("input", () => {
    isBeingTyped = true;
    change(box.value.trim() === "" ? "nothing" : read(box.value));
  });
  box.addEventListener("blur", () => {
    isBeingTyped = false;
    box.value = text;
  });
  return (own, inherited) => {
    const value = own ?? inherited;
    text = value === undefined || value === false ? "" : write(value);
    box.placeholder = own === false || inherited === undefined ? "default" : write(inherited);
    if (!isBeingTyped) box.value = text;
  };
}

/** @type {Maker} */
function typed(schema, id, change) {
  const words = el(
    "datalist",
    { id: `${id}-words` },
    wordsOf(schema).map((word) => el("option", { value: word.const })),
  );
  const box = el("input", {
    id,
    type: "text",
    list: words.id,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  const show = typedIn(box, (typed) => ({ typed }), written, change);
  const step = (/** @type {number} */ by, /** @type {string} */ sign, /** @type {string} */ label) => {
    const onclick = () => {
      const next = Math.min(Math.max(Number(box.value) + by, schema.minimum ?? -Infinity), schema.maximum ?? Infinity);
      box.value = String(next);
      change({ value: next });
    };
    return el("button", { type: "button", "aria-label": label, "aria-describedby": `${id}-name`, onclick }, sign);
  };
  const steps = [step(-1, "−", "One fewer"), step(1, "+", "One more")];
  return {
    element: el("span", { class: "key-box" }, box, words, steps),
    show(own, inherited) {
      show(own, inherited);
      for (const button of steps) set(button, { hidden: typeof (own ?? inherited) !== "number" });
    },
  };
}

/** @type {Maker} */
function prose(_, id, change) {
  const box = el("textarea", { id, rows: 1 });
  return { element: box, show: typedIn(box, (value) => ({ value }), written, change) };
}

/** A list of texts, one a line. @type {Maker} */
function lines(_, id, change) {
  const box = el("textarea", { id, rows: 1, title: "One a line" });
  const read = (/** @type {string} */ text) => ({
    value: text
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean),
  });
  return { element: box, show: typedIn(box, read, (value) => [value].flat().map(written).join("\n"), change) };
}

export const CONTROLS = { choice, typed, prose, lines };
