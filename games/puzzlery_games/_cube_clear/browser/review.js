// After the play: the clear that the puzzle was made from, as a small board for each word.

const SVG = "http://www.w3.org/2000/svg";

/** @typedef {import("./types.js").Host} Host @typedef {import("./types.js").Step} Step */

/** @param {Host} host @param {Step} step */
function drawStep({ el, t }, { word, rows, path, cleared }) {
  const [traced, gone] = [path, cleared].map((cells) => new Set(cells.map(String)));
  const cubes = rows.flatMap((text, row) =>
    [...text].map((letter, column) => {
      if (letter === ".") return el("span");
      const place = `${row},${column}`;
      const kind = traced.has(place) ? "traced" : gone.has(place) ? "gone" : "kept";
      return el("span", { class: kind }, el("b", {}, letter));
    }),
  );
  const drawing = document.createElementNS(SVG, "svg");
  drawing.setAttribute("viewBox", `0 0 ${rows[0].length} ${rows.length}`);
  const line = drawing.appendChild(document.createElementNS(SVG, "polyline"));
  line.setAttribute("points", path.map(([row, column]) => `${column + 0.5},${row + 0.5}`).join(" "));
  const label = t("said.from", { row: path[0][0] + 1, column: path[0][1] + 1 });
  const board = el("div", { class: "small-board", role: "img", "aria-label": label }, ...cubes, drawing);
  board.style.setProperty("--columns", String(rows[0].length));
  return el("li", {}, el("p", {}, el("b", {}, word.toUpperCase()), ` −${cleared.length}`), board);
}

/** @param {Host} host @param {HTMLElement} card */
export async function drawReview(host, card) {
  const { el, t } = host;
  const { steps } = await host.review();
  card.append(
    el("h2", {}, t("review", { count: steps.length })),
    el("ol", { class: "known-clear" }, ...steps.map((step) => drawStep(host, step))),
  );
}
