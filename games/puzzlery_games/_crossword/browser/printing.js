// The puzzle on paper. It is drawn afresh for each print, and print.css shows it in the page's place.

import { drawGrid, fillCell } from "./grid.js";
import { drawClue, drawSpans } from "./markup.js";
import { DIRECTIONS } from "./sheet.js";
import { bylineOf, numberOf } from "./words.js";

/** @typedef {import("./types.js").Host} Host */

/** @param {Host} host @param {import("./sheet.js").Sheet} sheet @param {boolean} isBlank */
function drawPaper(host, sheet, isBlank) {
  const { el, t } = host;
  const { intro, copyright } = sheet.view;
  const { element: grid, cells } = drawGrid(host, sheet);
  for (const [cell, { letter, mark }] of sheet.contents.entries()) {
    if (!isBlank || mark === "given") fillCell(cells[cell], { letter, mark: mark === "pencil" ? mark : undefined });
  }
  const lists = DIRECTIONS.flatMap((direction) => {
    const entries = sheet.entries.filter((entry) => entry.direction === direction);
    const items = entries.map((entry) => el("li", {}, el("b", {}, numberOf(entry)), drawClue(host, entry, !isBlank && Boolean(entry.hinted))));
    return items.length ? [el("h2", {}, t(direction)), el("ol", {}, items)] : [];
  });
  return [
    el("header", {}, el("h1", {}, host.puzzle.name), el("p", {}, [bylineOf(host), copyright].filter(Boolean).join(" · "))),
    el("p", { class: "wording" }, drawSpans(host, intro ?? [])),
    grid,
    el("div", { class: "columns" }, lists),
  ];
}

/**
 * The browser's own Print gives the grid as it stands. The function that is returned can print it blank.
 * @param {Host} host @param {import("./solver.js").Solver} solver
 */
export function preparePrinting(host, solver) {
  const paper = host.el("div", { class: "crossword-paper" });
  paper.style.setProperty("--columns", String(host.view.width));
  paper.style.setProperty("--rows", String(host.view.height));
  let isBlank = false;
  addEventListener("beforeprint", () => {
    paper.replaceChildren(...drawPaper(host, solver.sheet, isBlank));
    document.body.append(paper);
  });
  // Not on `afterprint`, which a phone sends while its preview can still ask for the page again.
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, () => {
      isBlank = false;
      paper.remove();
    });
  }
  return (/** @type {boolean} */ blank) => {
    isBlank = blank;
    print();
  };
}
