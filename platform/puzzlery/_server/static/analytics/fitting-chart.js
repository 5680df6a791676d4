// Chooses the chart that fits a query's answer. analytics/charts.py gives a chart's shape.

/**
 * @typedef {string | number | boolean | null} Value
 * @typedef {Record<string, Value>} Row
 * @typedef {{ groupBy: Record<string, string>, measures: Record<string, string>, orderBy?: string | null }} Query
 * @typedef {{ rows: Row[], shares: string[] }} Answer
 * @typedef {{ title: string, scale: string, unit?: string }} Axis
 * @typedef {{ name: string, mark: string, x: Value[], y: Value[], intervals: (Value[] | null)[], blanks: string[] }} Series
 * @typedef {{ title: string, about: string, x: Axis, y: Axis, series: Series[], sideways?: boolean }} Chart
 */

const MOST_BARS = 60;
// With more places than this on a scale, a bar would be too thin to see on a phone.
const MOST_PLACES = 120;
// These numbers are names, so the distance between two means nothing.
const IDS = ["puzzle", "player", "revision", "$play.id", "$play.revision"];
const MOST_LINES = 6;
const MOST_CELLS_A_SIDE = 60;
// An emptier grid is mostly holes, as when each game has variants of its own.
const LEAST_FILL = 0.4;
// So many shares side by side, as in retention, are best seen together.
const MANY_SHARES = 3;
const ALL_SHARES = "All shares";

/** @param {Value} value */
const label = (value) => String(value ?? "none");

/** @param {Row[]} rows @param {string} group */
function valuesOf(rows, group) {
  const values = [...new Set(rows.map((row) => row[group]))];
  const areNumbers = values.every((value) => typeof value === "number");
  return areNumbers ? values.sort((one, other) => Number(one) - Number(other)) : values;
}

/**
 * The ends of a measure's interval in a row, if it has one.
 * @param {Query} query @param {Row} row @param {string} measure
 */
export function endsOf(query, row, measure) {
  const names = [`${measure}_low`, `${measure}_high`];
  const isOwnColumn = names.some((name) => Object.hasOwn(query.measures, name) || Object.hasOwn(query.groupBy, name));
  return isOwnColumn || row[names[0]] == null ? null : names.map((name) => row[name]);
}

/**
 * Every measure but a `mode` that gave text, or true or false.
 * @param {Query} query @param {Row[]} rows
 */
export function numericMeasures(query, rows) {
  return Object.keys(query.measures).filter((measure) => rows.every((row) => typeof (row[measure] ?? 0) === "number"));
}

/**
 * The axis for a group that runs through dates or hours.
 * @param {Query} query @param {Row[]} rows @param {string} group
 * @returns {Axis | undefined}
 */
function timeAxis(query, rows, group) {
  const values = valuesOf(rows, group).filter((value) => value !== null);
  if (values.length < 3 || (query.orderBy && query.orderBy.replace(/^-/, "") !== group)) return;
  if (values.every((value) => /^\d{4}-\d\d(-\d\d)?$/.test(String(value)))) return { title: group, scale: "date" };
  const isHour = /\bhour\b/.test(query.groupBy[group]) && values.every((value) => typeof value === "number");
  return isHour ? { title: group, scale: "linear" } : undefined;
}

/** @param {string} name @param {string} mark @param {Value[]} x @param {Value[]} y @param {Series["intervals"]} intervals */
const series = (name, mark, x, y, intervals = []) => ({ name, mark, x, y, intervals, blanks: [] });

/** @param {string} title */
const categories = (title) => ({ title, scale: "category" });

/**
 * An hour or a date with no plays has no row. An empty row in each such gap breaks the line, which
 * would otherwise show values where there were none.
 * @param {Row[]} own One line's rows.
 * @param {Row[]} rows Every line's, whose closest two give the usual step.
 * @param {Axis} x
 * @returns {Row[]}
 */
function withBreaks(own, rows, x) {
  /** @param {Value} time */
  const place = (time) => (x.scale === "date" ? Date.parse(String(time)) : Number(time));
  const places = valuesOf(rows, x.title).filter((time) => time !== null).map(place).sort((one, other) => one - other);
  const step = Math.min(...places.slice(1).map((each, before) => each - places[before]));
  return own.flatMap((row, at) => {
    // Months differ a little in length.
    const followsGap = at > 0 && Math.abs(place(row[x.title]) - place(own[at - 1][x.title])) > 1.5 * step;
    return followsGap ? [{}, row] : [row];
  });
}

/** @param {Query} query @param {Row[]} rows @param {Axis} y @returns {Chart | undefined} */
function lines(query, rows, y) {
  const groups = Object.keys(query.groupBy);
  const x = groups.map((group) => timeAxis(query, rows, group)).find(Boolean);
  if (!x || groups.length > 2) return;
  const other = groups.find((group) => group !== x.title);
  const names = other ? valuesOf(rows, other) : [y.title];
  if (names.length > MOST_LINES) return;
  const drawn = names.map((name) => {
    const own = withBreaks(rows.filter((row) => row[x.title] !== null && (!other || row[other] === name)), rows, x);
    const [times, values] = [x.title, y.title].map((column) => own.map((row) => row[column] ?? null));
    return series(label(name), "line", times, values, own.map((row) => endsOf(query, row, y.title)));
  });
  const about = rows.some((row) => row[x.title] === null) ? `Rows with no ${x.title} are not drawn.` : "";
  return { title: `Line of ${y.title} by ${groups.join(" and ")}`, about, x, y, series: drawn };
}

/** @param {Query} query @param {Row[]} rows @param {Axis} y @returns {Chart | undefined} */
function grid(query, rows, y) {
  const groups = Object.keys(query.groupBy);
  if (groups.length !== 2 || query.orderBy) return;
  const [down, across] = groups;
  const [sides, heads] = groups.map((group) => valuesOf(rows, group));
  const lengths = [sides.length, heads.length];
  if (Math.min(...lengths) < 2 || Math.max(...lengths) > MOST_CELLS_A_SIDE) return;
  if (rows.length < LEAST_FILL * sides.length * heads.length) return;
  // With the same things on both sides, the same order puts the holes on the diagonal.
  if (heads.every((head) => sides.includes(head))) heads.sort((one, other) => sides.indexOf(one) - sides.indexOf(other));
  const drawn = sides.map((side) => {
    const cells = new Map(rows.filter((row) => row[down] === side).map((row) => [row[across], row[y.title]]));
    return series(label(side), "cells", heads.map(label), heads.map((head) => cells.get(head) ?? null));
  });
  const title = `Grid of ${y.title} by ${down} and ${across}`;
  return { title, about: "", x: categories(across), y: { ...y, title: down }, series: drawn };
}

/**
 * Whether the one group is a quantity that skips some steps, as a histogram with an empty bin does.
 * Bars set side by side would hide the gaps.
 * @param {Query} query @param {Row[]} rows
 */
function hasGaps(query, rows) {
  const [group, ...others] = Object.keys(query.groupBy);
  if (others.length || query.orderBy || IDS.includes(query.groupBy[group].trim())) return false;
  if (rows.some((row) => typeof row[group] !== "number")) return false;
  const values = valuesOf(rows, group).map(Number);
  const step = Math.min(...values.slice(1).map((each, before) => each - values[before]));
  const places = Math.round((Math.max(...values) - values[0]) / step) + 1;
  return places > values.length && places <= MOST_PLACES;
}

/** @param {Query} query @param {Row[]} rows @param {Axis} y @returns {Chart} */
function bars(query, rows, y) {
  const groups = Object.keys(query.groupBy);
  const own = rows.slice(0, MOST_BARS);
  const isToScale = hasGaps(query, own);
  const labels = own.map((row) => (isToScale ? row[groups[0]] : groups.map((group) => label(row[group])).join(" · ")));
  const ends = own.map((row) => endsOf(query, row, y.title));
  return {
    title: `Bars of ${y.title} by ${groups.join(" and ")}`,
    about: own.length < rows.length ? `Only the first ${MOST_BARS} rows are drawn.` : "",
    x: { title: groups.join(" · "), scale: isToScale ? "linear" : "category" },
    y,
    series: [series(y.title, "bars", labels, own.map((row) => row[y.title]), ends)],
    // Words need the room that a line of their own gives them, above all on a phone.
    sideways: groups.length > 1 || own.some((row) => typeof row[groups[0]] === "string"),
  };
}

/** @param {Query} query @param {Answer} answer @returns {Chart | undefined} */
function allShares(query, { rows, shares }) {
  const [group, ...others] = Object.keys(query.groupBy);
  const shared = { about: "", x: categories(""), y: { title: group ?? "", scale: "linear", unit: "share" } };
  if (group === undefined && shares.length > 1) {
    const ends = shares.map((share) => endsOf(query, rows[0], share));
    const drawn = series("Share", "bars", shares, shares.map((share) => rows[0][share]), ends);
    return { ...shared, title: "Bars of each share", series: [drawn], sideways: true };
  }
  if (group === undefined || others.length || shares.length < MANY_SHARES || rows.length > MOST_CELLS_A_SIDE) return;
  const drawn = rows.map((row) => series(label(row[group]), "cells", shares, shares.map((share) => row[share])));
  return { ...shared, title: `Grid of each share by ${group}`, series: drawn };
}

/**
 * The charts to choose among, each with its name. Those with intervals come first, then other shares.
 * @param {Query} query @param {Answer} answer
 * @returns {[string, Chart][]}
 */
export function fittingCharts(query, answer) {
  const { rows, shares } = answer;
  if (!rows.length) return [];
  const together = allShares(query, answer);
  /** @type {[string, Chart][]} */
  const charts = together ? [[ALL_SHARES, together]] : [];
  if (rows.length < 2) return charts;
  const measures = numericMeasures(query, rows).filter((measure) => rows.some((row) => row[measure] !== null));
  /** @param {string} measure */
  const rank = (measure) => (`${measure}_low` in rows[0] ? 0 : shares.includes(measure) ? 1 : 2);
  for (const measure of measures.sort((one, other) => rank(one) - rank(other))) {
    const y = { title: measure, scale: "linear", unit: shares.includes(measure) ? "share" : "" };
    charts.push([measure, lines(query, rows, y) ?? grid(query, rows, y) ?? bars(query, rows, y)]);
  }
  return charts;
}
