// The grid on the screen, with its cursor.

import { drawGrid, fillCell } from "./grid.js";
import { cellWords } from "./words.js";
import { createZoom } from "./zoom.js";

/** @typedef {import("./sheet.js").Sheet} Sheet */

/**
 * @param {import("./types.js").Host} host
 * @param {Sheet} blank Any sheet of the puzzle, for its shape.
 * @param {{onTap(cell: number): void, onZoom(): void}} listeners
 */
export function createBoard(host, blank, { onTap, onZoom }) {
  const { element: grid, cells } = drawGrid(host, blank);
  const { width, height } = blank.view;
  const scroller = host.el("div", { class: "scroller" }, grid);
  const element = host.el("div", { class: "board" }, scroller);
  const zoom = createZoom(element, scroller, grid, blank.view, onZoom);
  /** @type {string[]} What each cell was last drawn with, so that a letter redraws only one. */
  const drawn = [];
  let current = cells[0];

  grid.ariaLabel = host.t("grid", { width, height });
  for (const [cell, square] of cells.entries()) {
    square.addEventListener("click", () => onTap(cell));
    square.style.setProperty("--wave", String((Math.floor(cell / width) + (cell % width)) / (width + height)));
  }

  /** @param {Sheet} sheet @param {import("./types.js").Cursor} cursor @param {string | null} draft A rebus being typed. */
  function draw(sheet, cursor, draft) {
    const { solved } = sheet.view;
    const entry = sheet.entry(cursor.id);
    const [here, word] = [sheet.cellOf(cursor), new Set(entry.path)];
    const related = new Set(sheet.relatedTo(entry).flatMap(({ path }) => path));
    // Once nothing in it can change, it is a table.
    grid.role = solved ? "table" : "grid";
    for (const [cell, square] of cells.entries()) {
      const content = cell === here && draft !== null ? { letter: draft } : sheet.contents[cell];
      const light = cell === here ? "cursor" : word.has(cell) ? "entry" : related.has(cell) ? "related" : "";
      const state = `${light} ${content.mark} ${solved} ${content.letter}`;
      if (drawn[cell] === state) continue;
      drawn[cell] = state;
      fillCell(square, content);
      square.dataset.light = light;
      square.role = solved ? "cell" : "gridcell";
      square.ariaLabel = cellWords(host, sheet, cell);
      square.ariaSelected = solved ? null : String(cell === here);
      square.tabIndex = cell === here ? 0 : -1;
    }
    current = cells[here];
  }

  return {
    element,
    zoom,
    /** The cells' elements by number, for anything else that is drawn in the grid. */
    cells,
    draw,
    focus: () => current.focus({ preventScroll: true }),
    /** Scrolls to the cursor, and to as much of its entry as fits. @param {number[]} path */
    follow: (path) => zoom.show(current, cells[path[0]], cells[path[path.length - 1]]),
  };
}
