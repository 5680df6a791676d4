// Draws each [data-chart] with Plotly, in the theme's colours. _analytics/charts.py gives the shape.

const HUES = ["sky", "tangerine", "mint", "rose", "lilac", "sun"];
const HEIGHT = 288;
const ROW_HEIGHT = 30;
const CELL_WIDTH = 38;
const LETTER_WIDTH = 7;
const DAY = 86_400_000;
const CONFIG = { displayModeBar: false, typesetMath: false };

// Plotly reads some HTML in every label.
const asText = (label) =>
  typeof label === "string" ? label.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;") : label;

// A token may hold light-dark(), which only the browser can work out.
function colour(token) {
  const probe = document.body.appendChild(document.createElement("i"));
  probe.style.color = `var(--${token})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

const faded = (token, opacity) => colour(token).replace("rgb(", "rgba(").replace(")", `, ${opacity})`);

function axis({ title, scale, unit }, values) {
  const numbers = values.filter((value) => typeof value === "number");
  const isSmallCount = scale === "linear" && !unit && numbers.every((each) => Number.isInteger(each) && Math.abs(each) < 6);
  return {
    title: { text: asText(title), standoff: 8 },
    type: scale,
    automargin: true,
    fixedrange: true,
    zeroline: false,
    ticks: "",
    ticklabelstandoff: 4,
    gridcolor: faded("ink", 0.12),
    ...(isSmallCount && { dtick: 1 }),
    ...(scale === "log" && { dtick: "D2", minorloglabels: "complete" }),
    ...(scale === "date" && { tickformat: "%-d %b", hoverformat: "%a %-d %b %Y" }),
    ...(scale === "date" && new Set(values).size < 6 && { dtick: DAY * Math.ceil((span(values) + 1) / 6 / DAY) }),
    ...(unit === "share" && { tickformat: ".0%", hoverformat: ".1%" }),
    ...(unit === "seconds" && { ticksuffix: " s" }),
  };
}

const span = (dates) => Math.max(...dates.map(Date.parse)) - Math.min(...dates.map(Date.parse));

function traces({ series, sideways }) {
  const strokes = series.filter(({ mark }) => mark !== "bars");
  const fills = series.filter(({ mark }) => mark === "bars");
  return series.map((each) => {
    const { name, mark, x, y, intervals } = each;
    const shared = { name: asText(name), x: x.map(asText), y };
    const reach = (end) => intervals.map((ends, place) => (ends ? Math.abs(ends[end] - y[place]) : NaN));
    const whiskers = (color, width) => ({ visible: intervals.some(Boolean), array: reach(1), arrayminus: reach(0), color, thickness: 1.5, width });
    if (mark === "bars") {
      const place = fills.indexOf(each);
      const pattern = { shape: place < HUES.length ? "" : "/", fillmode: "overlay" };
      const line = { color: colour("line"), width: x.length * fills.length > 90 ? 0 : 1 };
      const hue = HUES[place % HUES.length];
      // In the dark theme a whisker is pale, and would be lost on a bright bar.
      const color = intervals.some(Boolean) ? faded(hue, 0.5) : colour(hue);
      const bar = { ...shared, type: "bar", marker: { color, line, pattern } };
      const ends = whiskers(colour("ink"), 4);
      return sideways ? { ...bar, orientation: "h", x: y, y: shared.x, error_x: ends } : { ...bar, error_y: ends };
    }
    const palette = ["accent", ...HUES.slice(1)];
    const color = colour(mark === "dashes" ? "ink-soft" : palette[strokes.indexOf(each) % palette.length]);
    return {
      ...shared,
      type: "scatter",
      // A point between two gaps has no line to show it.
      mode: mark === "points" ? "markers" : mark === "line" && (x.length < 32 || y.includes(null)) ? "lines+markers" : "lines",
      line: { color, width: 2.5, dash: mark === "dashes" ? "dash" : "solid" },
      marker: { color, size: 6 },
      error_y: whiskers(color, 0),
    };
  });
}

/** @param {string} token @returns {number[]} Red, green and blue, from 0 to 255. */
const channels = (token) => (colour(token).match(/[\d.]+/g) ?? []).slice(0, 3).map(Number);

/**
 * Black or white, whichever has more contrast as WCAG measures it. One of them always reaches 4.5:1.
 * @param {number[]} background
 */
function textOn(background) {
  const [red, green, blue] = background.map((each) => each / 255).map((each) => (each <= 0.04045 ? each / 12.92 : ((each + 0.055) / 1.055) ** 2.4));
  const brightness = 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  return brightness / 0.05 > 1.05 / brightness ? "black" : "white";
}

// A Plotly heatmap takes one colour for all its text, so the cells are split between two of them.
function heatmaps({ series, y }) {
  const label = (value) => (y.unit === "share" ? `${Math.round(value * 100)}%` : value.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 }));
  const values = series.flatMap((row) => row.y);
  const zmin = Math.min(0, ...values);
  const highest = y.unit === "share" ? 1 : Math.max(0, ...values);
  const zmax = highest > zmin ? highest : 1;
  const [low, high] = [channels("sunken"), channels("accent")];
  const fill = (value) => low.map((each, place) => each + (high[place] - each) * Math.min(1, (value - zmin) / (zmax - zmin)));
  return ["black", "white"].map((color) => {
    const z = series.map((row) => row.y.map((value) => (value !== null && textOn(fill(value)) === color ? value : null)));
    return {
      type: "heatmap",
      x: series[0].x.map(asText),
      y: series.map(({ name }) => asText(name)),
      z,
      text: z.map((row) => row.map((value) => (value === null ? "" : label(value)))),
      texttemplate: "%{text}",
      textfont: { color, size: 12 },
      hovertemplate: "%{y}, %{x}: %{text}<extra></extra>",
      hoverongaps: false,
      colorscale: [[0, colour("sunken")], [1, colour("accent")]],
      zmin,
      zmax,
      showscale: false,
      xgap: 2,
      ygap: 2,
    };
  });
}

// Cells have no room for a blank's words, which the table gives.
const blanks = ({ series }) =>
  series.flatMap((row, y) => row.blanks.flatMap((text, x) => (text ? { x, y, text: "…", hovertext: asText(text), showarrow: false } : [])));

// A histogram's labels run in order, so it reads better with a few upright than with all aslant.
function thinned({ x, series }, width) {
  const labels = series[0].x.map(String);
  if (x.scale !== "category" || !labels.every((label) => /^(Under )?-?\d/.test(label))) return {};
  const each = Math.max(...labels.map(({ length }) => length + 2)) * LETTER_WIDTH;
  return { tickangle: 0, dtick: Math.ceil((labels.length * each) / (width * 0.75)) };
}

// A long label would leave a phone no room for the bars. Hovering and the table give it whole.
function shortened(labels, width) {
  const most = Math.floor((width * 0.5) / LETTER_WIDTH);
  const cut = (letters) => (letters.length > most ? [...letters.slice(0, most / 2 - 1), "…", ...letters.slice(-most / 2)] : letters);
  return { tickmode: "array", tickvals: labels.map(asText), ticktext: labels.map((label) => asText(cut([...label]).join(""))) };
}

const charts = new WeakMap();

function draw(plot) {
  if (!plot.clientWidth) return;
  const chart = charts.get(plot);
  const { series } = chart;
  const isHeatmap = series[0].mark === "cells";
  const layout = {
    width: plot.clientWidth,
    height: isHeatmap ? Math.max(HEIGHT, series.length * ROW_HEIGHT + 60) : HEIGHT,
    margin: { t: 8, r: 12, b: 8, l: 8 },
    paper_bgcolor: "rgba(0, 0, 0, 0)",
    plot_bgcolor: "rgba(0, 0, 0, 0)",
    font: { family: getComputedStyle(plot).fontFamily, color: colour("ink-soft") },
    hoverlabel: { bgcolor: colour("surface"), bordercolor: colour("line"), font: { color: colour("ink") }, namelength: -1 },
    hovermode: isHeatmap || series.some(({ mark }) => mark === "points") ? "closest" : "x unified",
    dragmode: false,
    barmode: chart.stacked ? "stack" : "group",
    barcornerradius: 3,
    showlegend: !isHeatmap && series.length > 1,
    legend: { orientation: "h", x: 0, y: 1.02, yanchor: "bottom", traceorder: "normal" },
    xaxis: { ...axis(chart.x, series.flatMap(({ x }) => x).filter((value) => value !== null)), ...thinned(chart, plot.clientWidth), showgrid: false },
    yaxis: axis(chart.y, series.flatMap(({ y }) => y)),
  };
  if (isHeatmap) {
    layout.yaxis = { ...axis({ title: chart.y.title, scale: "category" }, []), autorange: "reversed", showgrid: false };
    layout.annotations = blanks(chart);
    const labelWidth = Math.max(...series.map(({ name }) => name.length + 6)) * LETTER_WIDTH;
    layout.width = Math.max(plot.clientWidth, labelWidth + series[0].x.length * CELL_WIDTH);
  } else if (chart.sideways) {
    const down = { ...axis({ title: "", scale: "category" }, []), ...shortened(series[0].x, plot.clientWidth) };
    Object.assign(layout, { xaxis: { ...layout.yaxis, rangemode: "tozero" }, yaxis: { ...down, autorange: "reversed", showgrid: false } });
    Object.assign(layout, { height: series[0].x.length * ROW_HEIGHT + 70, hovermode: "y unified" });
  } else if (series.every(({ mark }) => mark !== "points")) {
    layout.yaxis.rangemode = "tozero";
  }
  // A wide grid scrolls, and a keyboard must be able to scroll it too.
  if (layout.width > plot.clientWidth) plot.tabIndex = 0;
  else plot.removeAttribute("tabindex");
  Plotly.react(plot, isHeatmap ? heatmaps(chart) : traces(chart), layout, CONFIG);
}

/** Draws the chart, and again whenever the width or the theme changes. */
export function showChart(plot, chart) {
  const isWatched = charts.has(plot);
  charts.set(plot, chart);
  if (isWatched) return draw(plot);
  let width;
  new ResizeObserver(() => {
    if (width === plot.clientWidth) return;
    width = plot.clientWidth;
    requestAnimationFrame(() => draw(plot));
  }).observe(plot);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => draw(plot));
}

for (const plot of document.querySelectorAll("[data-chart]")) showChart(plot, JSON.parse(plot.dataset.chart));
