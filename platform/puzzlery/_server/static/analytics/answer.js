// Shows a query's answer: what is more than noise, a chart, and the rows.

import { el } from "../dom.js";
import { showChart } from "./charts.js";
import { endsOf, fittingCharts, numericMeasures } from "./fitting-chart.js";

/**
 * @typedef {import("./fitting-chart.js").Query} Query
 * @typedef {import("./fitting-chart.js").Row} Row
 * @typedef {{ verdict: string, words: string }} Comparison
 * @typedef {import("./fitting-chart.js").Answer & { warnings: string[], findings: string[], comparisons: Comparison[] }} Answer
 */

// More comparisons than this are folded away, so that the chart stays in sight.
const MOST_TOLD = 3;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const decimals = new Intl.NumberFormat("en", {
  maximumFractionDigits: 3,
  maximumSignificantDigits: 3,
  roundingPriority: "morePrecision",
});
const rough = new Intl.NumberFormat("en", {
  maximumFractionDigits: 1,
  maximumSignificantDigits: 3,
  roundingPriority: "morePrecision",
});
const percents = new Intl.NumberFormat("en", { style: "percent", minimumFractionDigits: 1 });

/** @param {Query} query @param {string[]} columns @param {Answer} answer */
function showRows(query, columns, { rows, shares }) {
  const numeric = numericMeasures(query, rows);
  /** @param {string} name */
  const align = (name) => ({ class: numeric.includes(name) && "number" });
  /** @param {Row} row @param {string} name */
  function cell(row, name) {
    if (row[name] === null) return [el("span", { class: "aside" }, "none")];
    if (!numeric.includes(name)) return [String(row[name])];
    const ends = endsOf(query, row, name)?.map(Number);
    // An uncertain number needs fewer digits, unless its interval is too narrow to show without them.
    const isRough = ends && ends[1] - ends[0] > 1;
    const { format } = shares.includes(name) ? percents : isRough ? rough : decimals;
    return [format(Number(row[name])), ends && el("span", { class: "aside ends" }, ` (${ends.map(format).join(" to ")})`)];
  }
  const body = el("tbody");
  for (const row of rows) body.append(el("tr", {}, columns.map((name) => el("td", align(name), cell(row, name)))));
  const head = el("thead", {}, el("tr", {}, columns.map((name) => el("th", { scope: "col", ...align(name) }, name))));
  byId("rows").replaceChildren(head, body);
}

/** @param {Answer} answer */
function showVerdicts({ findings, comparisons }) {
  /** @param {Comparison[]} some */
  const list = (some) => el("ul", {}, some.map(({ verdict, words }) => el("li", { class: verdict }, words)));
  const real = comparisons.filter(({ verdict }) => verdict === "real");
  const told = comparisons.length <= MOST_TOLD ? comparisons : real.slice(0, MOST_TOLD);
  const folded = [...real, ...comparisons.filter(({ verdict }) => verdict !== "real")].filter((each) => !told.includes(each));
  const summary = `${folded.length} ${told.length ? "more " : ""}${folded.length === 1 ? "comparison" : "comparisons"}`;
  byId("findings").replaceChildren(
    ...findings.map((finding) => el("p", {}, el("strong", {}, finding))),
    ...(told.length ? [list(told)] : []),
    ...(folded.length ? [el("details", {}, el("summary", {}, summary), list(folded))] : []),
  );
  byId("verdicts").hidden = !findings.length;
}

/** @param {import("./fitting-chart.js").Chart} chart @param {boolean} wasAsked */
function aboutWhiskers({ series }, wasAsked) {
  if (series[0].mark === "cells") return wasAsked ? "Its intervals are in the table." : "";
  const hasEnds = series.flatMap(({ y, intervals }) => y.flatMap((value, place) => (value === null ? [] : Boolean(intervals[place]))));
  const some = hasEnds.includes(true) ? "Whiskers are 95% intervals." : "";
  const others = "A value with no whiskers is not certain: its players are too few or too alike to give an interval.";
  return wasAsked && hasEnds.includes(false) ? `${some} ${others}` : some;
}

/** @param {Query} query @param {Answer} answer */
function showCharts(query, answer) {
  const charts = fittingCharts(query, answer);
  const buttons = charts.map(([name], place) => el("button", { class: "chip", onclick: () => choose(place) }, name));
  /** @param {number} chosen */
  function choose(chosen) {
    const [name, chart] = charts[chosen];
    for (const [place, button] of buttons.entries()) button.ariaPressed = String(place === chosen);
    byId("plot").ariaLabel = `${chart.title}. Its numbers follow.`;
    byId("caption").textContent = `${chart.title}. ${aboutWhiskers(chart, `${name}_low` in answer.rows[0])} ${chart.about}`;
    showChart(byId("plot"), chart);
  }
  byId("chart").hidden = !charts.length;
  byId("charted").hidden = charts.length < 2;
  byId("charted").replaceChildren(...buttons);
  if (charts.length) choose(0);
}

/** @param {Query} query @param {string[]} columns In the form's order. @param {Answer} answer */
export function showAnswer(query, columns, answer) {
  const { rows, warnings } = answer;
  showRows(query, columns, answer);
  showVerdicts(answer);
  byId("warnings").replaceChildren(...warnings.map((warning) => el("p", { class: "note warning" }, warning)));
  byId("warnings").hidden = !warnings.length;
  byId("answer").hidden = false;
  byId("answer-heading").textContent = `${decimals.format(rows.length)} ${rows.length === 1 ? "row" : "rows"}`;
  showCharts(query, answer);
}
