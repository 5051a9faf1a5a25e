// The rules as a form, made from the schema. It is updated in place, so that typing is never cut off.

import { capitalised, el, fill, prose, set } from "../dom.js";
import { CONTROLS } from "./controls.js";
import { problemsOf } from "./parts.js";
import { author } from "./requests.js";
import { isTable, kindOf, resolved, takes, wordsOf } from "./schema.js";

/** @import { Control } from "./controls.js" */
/** @import { Project } from "./project.js" */
/** @import { Keys, Setting } from "./requests.js" */
/** @import { Schema } from "./schema.js" */
/** @typedef {{root: Schema, change: (key: string[], to: Setting) => Promise<unknown>}} Form */

/** These have panels of their own, or are for other tools. */
const LEFT_OUT = ["format", "script_text", "test"];
/** These say nothing of how the game is played, so they come last, and start closed. */
const ASIDES = ["option", "text", "evaluation", "about", "part"];

let ids = 0;

/** @param {string} key */
const titled = (key) => capitalised(key.replaceAll("_", " "));

/** @param {string | undefined} text */
const meaning = (text) => prose((text ?? "").replaceAll("\n", " "));

/**
 * @param {unknown} table
 * @param {string} name
 */
const entry = (table, name) => (isTable(table) && Object.hasOwn(table, name) ? table[name] : undefined);

/**
 * One key: its name, its meaning, and whichever control suits its value.
 * @param {Form} form
 * @param {Schema} declared
 * @param {string[]} key
 * @param {string} [title]
 * @returns {Control}
 */
function field(form, declared, key, title = titled(key.at(-1) ?? "")) {
  const [schema, id, dotted] = [resolved(declared, form.root), `key-${++ids}`, key.join(".")];
  const fault = el("p", { class: "key-fault", role: "alert" });
  const change = (/** @type {Setting} */ to) =>
    form.change(key, to).then(
      () => fill(fault),
      (error) => fill(fault, prose(problemsOf(error)[0].message)),
    );
  const button = (/** @type {string} */ label, /** @type {Setting} */ to) =>
    el(
      "button",
      { type: "button", class: "key-action", "aria-label": `${label} ${dotted}`, onclick: () => change(to) },
      label,
    );
  const [reset, drop] = [button("Reset", "nothing"), button("Drop", { value: false })];
  const word = el("span", { class: "key-word" });
  const element = el("div", { class: "key", "data-key": dotted });
  /** @type {Control | undefined} */
  let control;
  let kind = "";

  return {
    element,
    show(own, inherited) {
      const value = own ?? inherited;
      const wanted = kindOf(schema, value);
      const isGroup = wanted === "table" || wanted === "names";
      const isTyping = element.contains(document.activeElement) && document.activeElement?.matches("input");
      if (!control || (wanted !== kind && !(isTyping && kind === "typed"))) {
        control = isGroup ? group(form, schema, key) : CONTROLS[wanted](schema, id, change);
        const name = el(isGroup ? "b" : "label", { id: `${id}-name`, for: !isGroup && id, title: dotted }, title);
        const about = el("p", { class: "key-meaning" }, meaning(schema.description), " ", word);
        fill(
          element,
          el("div", { class: "key-name" }, name, reset, drop),
          isGroup ? [about, control.element] : [control.element, about],
          fault,
        );
        set(element, { "data-kind": (kind = wanted), role: isGroup && "group", "aria-labelledby": isGroup && name.id });
      }
      control.show(own, inherited);
      fill(word, meaning(wordsOf(schema).find((it) => it.const === value)?.description));
      set(element, {
        "data-from":
          own === false && isGroup ? "dropped" : own !== undefined ? "own" : inherited !== undefined && "parent",
      });
      // One that is reset does not vanish under the pointer.
      if (value !== undefined) set(element, { "data-used": true });
      set(reset, { hidden: own === undefined });
      set(drop, {
        hidden: kind === "choice" || own !== undefined || inherited === undefined || !takes(schema, "boolean"),
      });
    },
  };
}

/**
 * The keys of a table. Below the top level, only those that are set or have been asked for.
 * @param {Form} form
 * @param {Schema} schema
 * @param {string[]} key
 * @returns {Control}
 */
function group(form, schema, key) {
  const { properties = {}, additionalProperties: named } = schema;
  /** @type {Map<string, Control>} */
  const fields = new Map();
  /** @type {Set<string>} */
  const asked = new Set(key.length <= 1 ? Object.keys(properties) : []);
  const list = el("div", { class: "keys" });
  /** @type {[unknown, unknown]} */
  let values = [undefined, undefined];

  const add = (/** @type {string} */ name) => {
    asked.add(name);
    show(...values);
    /** @type {HTMLElement | null | undefined} */ (
      fields.get(name)?.element.querySelector("input, select, textarea")
    )?.focus();
  };
  /** @type {HTMLSelectElement} */
  const picker = el("select", {
    class: "key-adder",
    "aria-label": `Add a key to ${key.join(".")}`,
    onchange: () => add(picker.value),
  });
  const namer = el("input", {
    type: "text",
    placeholder: "a name of your own",
    "aria-label": `Name for a new entry in ${key.join(".")}`,
    required: true,
    pattern: ".*\\S.*",
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const name = namer.value.trim();
    // A table says something by being there, even before it has keys.
    if (!fields.has(name) && named && takes(resolved(named, form.root), "object"))
      form.change([...key, name], { value: {} }).catch(() => {});
    add(name);
    namer.value = "";
  };

  /** @type {Control["show"]} */
  function show(own, inherited) {
    values = [own, inherited];
    const below = own === false ? undefined : inherited;
    const isSet = (/** @type {string} */ name) => (entry(own, name) ?? entry(below, name)) !== undefined;
    const used = [below, own].flatMap((table) => (isTable(table) ? Object.keys(table) : []));
    // A key that is being emptied stays, so that another value can be typed.
    const isInUse = (/** @type {string} */ name) =>
      fields.get(name)?.element.contains(document.activeElement) && document.activeElement?.matches("input, textarea");
    if (key.length > 1 || named) used.forEach((name) => asked.delete(name));
    const known = named ? [...new Set([...used, ...fields.keys(), ...asked])] : Object.keys(properties);
    const names = known.filter((name) => isSet(name) || asked.has(name) || isInUse(name));

    for (const [name, { element }] of fields) if (!names.includes(name) && fields.delete(name)) element.remove();
    /** @type {Element | null} */
    let next = null;
    for (const name of names.toReversed()) {
      const child =
        fields.get(name) ?? field(form, named || properties[name], [...key, name], named ? name : undefined);
      if (!fields.has(name)) list.insertBefore(child.element, next);
      fields.set(name, child);
      child.show(entry(own, name), entry(below, name));
      next = child.element;
    }
    const others = known.filter((name) => !names.includes(name));
    fill(
      picker,
      el("option", { value: "" }, "Add…"),
      others.map((name) => el("option", { value: name, title: properties[name]?.description }, titled(name))),
    );
    set(picker, { hidden: others.length === 0 });
  }

  const adder = named ? el("form", { class: "key-adder", onsubmit }, namer, el("button", {}, "Add")) : picker;
  return { element: el("div", {}, list, adder), show };
}

export class FormPanel {
  #search = el("input", {
    type: "search",
    placeholder: "Find a rule: relay, grand slam, pie…",
    "aria-label": "Find a rule",
  });
  #notice = el("p", { class: "notice", hidden: true }, "The form waits until the text can be read.");
  #fields = el("fieldset", { "aria-label": "Rules" });
  element = el("div", { class: "form-panel" }, this.#search, this.#notice, this.#fields);
  /** @type {((keys: Keys) => void)[]} */
  #sections = [];

  /**
   * @param {Project} project
   * @param {Schema} root
   */
  constructor(project, root) {
    /** @type {Form} */
    const form = {
      root,
      change: (key, to) => project.change((rules) => author("set", { rules, key, to }), { source: key.join(".") }),
    };
    const all = Object.entries(root.properties ?? {}).filter(([name]) => !LEFT_OUT.includes(name));
    const tables = all
      .filter(([, schema]) => takes(schema, "object"))
      .sort(([a], [b]) => ASIDES.indexOf(a) - ASIDES.indexOf(b));
    for (const [name, schema] of tables)
      this.#addSection(name, schema, group(form, schema, [name]), (keys) => entry(keys, name));

    const loose = all.filter(([, schema]) => !takes(schema, "object"));
    const file = {
      description: "Its name, its parent, its parts and its script.",
      properties: Object.fromEntries(loose),
    };
    const ofFile = (/** @type {unknown} */ keys) =>
      Object.fromEntries(loose.map(([name]) => [name, entry(keys, name)]).filter(([, value]) => value !== undefined));
    this.#addSection("file", file, group(form, file, []), ofFile);
    this.#search.addEventListener("input", () => this.#filter());
  }

  /** @param {Keys | null} keys None while the text cannot be read. */
  show(keys) {
    this.#fields.disabled = !keys;
    this.#notice.hidden = keys !== null;
    if (keys) for (const show of this.#sections) show(keys);
  }

  /**
   * One that the game uses starts open, with only the keys that it uses.
   * @param {string} name
   * @param {Schema} schema
   * @param {Control} control
   * @param {(keys: unknown) => unknown} pick
   */
  #addSection(name, schema, control, pick) {
    const count = el("span", { class: "tally" });
    const summary = el("summary", {}, el("b", {}, titled(name)), count, el("small", {}, meaning(schema.description)));
    const more = el("button", { type: "button", class: "key-action key-more" }, `Show every key of ${titled(name)}`);
    const section = el("details", {}, summary, control.element, more);
    more.addEventListener("click", () => {
      set(section, { "data-brief": null });
      /** @type {HTMLElement | null} */ (
        section.querySelector(".key:not([data-used]) :is(input, select, textarea)")
      )?.focus();
    });
    this.#fields.append(section);
    this.#sections.push(({ own, inherited }) => {
      const keys = pick(own);
      control.show(keys, pick(inherited));
      fill(count, isTable(keys) && Object.keys(keys).length > 0 && `${Object.keys(keys).length} set here`);
      if ("opens" in section.dataset || !isTable(keys ?? pick(inherited)) || [...ASIDES, "file"].includes(name)) return;
      set(section, { "data-opens": true, "data-brief": !section.open && Boolean(schema.properties), open: true });
    });
  }

  #filter() {
    const plain = (/** @type {string} */ text) => text.toLowerCase().replaceAll(/[_-]/g, " ");
    const words = this.#search.value.split(/\s+/).filter(Boolean).map(plain);
    const matches = (/** @type {HTMLElement} */ key) =>
      words.every((word) => plain(`${key.dataset.key ?? ""} ${key.textContent}`).includes(word));
    set(this.#fields, { "data-searched": words.length > 0 });
    for (const section of this.#fields.querySelectorAll("details")) {
      const keys = /** @type {HTMLElement[]} */ ([...section.querySelectorAll(":scope > div > .keys > .key")]);
      const isNamed = words.length > 0 && matches(/** @type {HTMLElement} */ (section.firstElementChild));
      for (const key of keys) key.hidden = !isNamed && !matches(key);
      section.hidden = words.length > 0 && !isNamed && keys.every((key) => key.hidden);
      section.open = words.length > 0 || "opens" in section.dataset;
    }
  }
}
