// The playtest's report, with its figures as charts.

import { el, prose, svg } from "../dom.js";
import { author } from "./requests.js";
import { Study } from "./study.js";

/** @typedef {{text: string, share?: [low: number, value: number, high: number]}} Cell */
/** @typedef {{title: string, columns: string[], rows: {label: string, cells: Cell[]}[], note: string}} Chart */
/** @typedef {{message: string, warning: boolean, command: string | null}} Finding */

const LENGTHS = { "5 seconds": 5, "20 seconds": 20, "1 minute": 60, "5 minutes": 300 };
/** A chart's axis ends at the first of these that holds every interval. */
const AXIS_ENDS = [0.2, 0.4, 0.6, 0.8, 1];

/**
 * @param {NonNullable<Cell["share"]>} share
 * @param {number} end
 */
function bar(share, end) {
  const [low, value, high] = share.map((part) => `${(100 * part) / end}%`);
  const tick = (/** @type {string} */ x) => svg("line", { x1: x, x2: x, y1: "25%", y2: "75%" });
  return svg(
    "svg",
    { "aria-hidden": "true" },
    svg("rect", { width: value, height: "100%", rx: 2 }),
    svg("line", { x1: low, x2: high, y1: "50%", y2: "50%" }),
    [low, high].map(tick),
  );
}

/**
 * Shares of like things lie on one axis, with a bar for each column.
 * @param {Chart} chart
 */
function bars({ columns, rows }) {
  const highest = Math.max(...rows.flatMap(({ cells }) => cells.map((cell) => cell.share?.[2] ?? 0)));
  const end = AXIS_ENDS.find((end) => end >= highest) ?? 1;
  const line = (/** @type {Cell} */ { text, share }, /** @type {number} */ column) =>
    el(
      "dd",
      { "data-series": column % 4 },
      el("span", { class: "unseen" }, `${columns[column]}: `),
      share ? bar(share, end) : svg("svg", { "aria-hidden": "true" }),
      el("span", {}, text),
    );
  const marks = [0, 1, 2, 3, 4].map((quarter) => el("span", {}, `${Math.round(25 * quarter * end)}%`));
  return [
    el(
      "ul",
      { class: "chart-key", "aria-hidden": "true" },
      columns.map((name, column) => el("li", { "data-series": column % 4 }, name)),
    ),
    el(
      "dl",
      { class: "chart-bars" },
      rows.map(({ label, cells }) => el("div", {}, el("dt", {}, label), cells.map(line))),
    ),
    el("div", { class: "chart-axis", "aria-hidden": "true" }, marks),
  ];
}

/** @param {Chart} chart */
function table({ columns, rows }) {
  const cell = (/** @type {Cell} */ { text, share }) => el("td", { "data-series": 1 }, share && bar(share, 1), text);
  const head = el(
    "tr",
    {},
    el("td"),
    columns.map((name) => el("th", { scope: "col" }, name)),
  );
  const body = rows.map(({ label, cells }) => el("tr", {}, el("th", { scope: "row" }, label), cells.map(cell)));
  return el(
    "div",
    { class: "chart-table", tabindex: 0 },
    el("table", {}, el("thead", {}, head), el("tbody", {}, body)),
  );
}

/** @param {Chart} chart */
function figure(chart) {
  const cells = chart.rows.flatMap((row) => row.cells);
  const isOfShares = chart.columns.length <= 4 && cells.every(({ text, share }) => share || text === "-");
  const drawn = cells.length > 0 && (isOfShares ? bars(chart) : table(chart));
  return el(
    "figure",
    { class: "chart" },
    el("figcaption", {}, chart.title),
    drawn,
    chart.note && el("p", { class: "note" }, chart.note),
  );
}

/** @param {Finding} finding */
const finding = ({ message, warning, command }) =>
  el("li", { "data-warning": warning }, prose(message), command && el("code", { class: "finding-command" }, command));

/** @param {import("./editor.js").Workshop} workshop */
export function playtest(workshop) {
  const seconds = el(
    "select",
    {},
    Object.entries(LENGTHS).map(([label, value]) => el("option", { value }, label)),
  );
  const vary = el("input", {
    type: "text",
    placeholder: "board.seeds=3..6",
    spellcheck: "false",
    autocapitalize: "off",
  });
  const withParent = el("input", { type: "checkbox" });

  const study = new Study(workshop, "The computer is playing itself…", async (options) => {
    const trial = {
      seconds: Number(seconds.value),
      seed: Math.floor(Math.random() * 1_000_000),
      threads: navigator.hardwareConcurrency,
      with_parent: withParent.checked,
      vary: vary.value.split(";").filter((axis) => axis.trim()),
    };
    /** @type {{findings: Finding[], charts: Chart[], method: string}} */
    const { findings, charts, method } = await author("playtest", { rules: workshop.project.rules, trial }, options);
    return [
      el("ul", { class: "findings" }, findings.map(finding)),
      ...charts.map(figure),
      el("p", { class: "note" }, method, " The line on a bar is its interval."),
    ];
  });

  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    void study.run();
  };
  const settings = [
    el("label", {}, "Play for", seconds),
    el("label", {}, "Vary", vary),
    el("label", {}, withParent, "Beside its parent"),
  ];
  study.element.prepend(el("form", { class: "controls trial", onsubmit }, settings, el("button", {}, "Run")));
  return study;
}
