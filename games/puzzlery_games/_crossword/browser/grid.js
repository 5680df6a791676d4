// Draws the cells of a grid, for the screen and for paper.

/** @typedef {import("./types.js").Host} Host */
/** @typedef {import("./sheet.js").Sheet} Sheet */

// Black and white have equal contrast against this luminance.
const MIDDLE_LUMINANCE = 0.179;

/** Black or white, whichever is easier to read on it. @param {string} color As #rrggbb. */
function inkOn(color) {
  const [red, green, blue] = [1, 3, 5].map((at) => (Number.parseInt(color.slice(at, at + 2), 16) / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > MIDDLE_LUMINANCE ? "#000" : "#fff";
}

/** For each cell, the sides at which one word of an answer ends and the next begins. @param {Sheet} sheet */
function splitsOf(sheet) {
  const sides = sheet.cells.map(() => /** @type {Set<string>} */ (new Set()));
  for (const { cells, path, splits = [] } of sheet.entries) {
    for (const at of splits.filter((each) => each + 1 < cells.length)) {
      const [rows, columns] = [0, 1].map((axis) => Math.abs(cells[at][axis] - cells[at + 1][axis]));
      if (rows + columns === 1) sides[Math.max(path[at], path[at + 1])].add(rows ? "top" : "left");
    }
  }
  return sides;
}

/** @param {Host} host @param {import("./types.js").CellView | null} shape @param {Set<string>} splits */
function drawCell({ el }, shape, splits) {
  if (!shape) return el("div", { class: "gap" });
  if (shape.block) return el("div", { class: "cell block", "data-part": "block" });
  const cell = el(
    "div",
    { class: "cell", "data-part": "tile", "data-shaded": shape.color ? "own" : shape.shaded },
    shape.circle && el("i", { class: "circle" }),
    [...splits].map((side) => el("i", { class: "split", "data-side": side })),
    shape.barTop && el("i", { class: "wall", "data-side": "top" }),
    shape.barLeft && el("i", { class: "wall", "data-side": "left" }),
    shape.label && el("small", { "data-part": "number" }, shape.label),
    shape.corner && el("small", { class: "corner", "data-part": "number" }, shape.corner),
    el("span", { "data-part": "letter" }),
  );
  if (shape.color) {
    const dark = shape.darkColor ?? shape.color;
    cell.style.setProperty("--own", `light-dark(${shape.color}, ${dark})`);
    cell.style.setProperty("--on-own", `light-dark(${inkOn(shape.color)}, ${inkOn(dark)})`);
  }
  return cell;
}

/** An empty grid, and its cells by number. @param {Host} host @param {Sheet} sheet */
export function drawGrid(host, sheet) {
  const { width, grid } = sheet.view;
  const splits = splitsOf(sheet);
  const cells = sheet.cells.map((shape, cell) => drawCell(host, shape, splits[cell]));
  const rows = grid.map((_, row) => host.el("div", { role: "row" }, cells.slice(row * width, (row + 1) * width)));
  return { element: host.el("div", { class: "crossword-grid", "data-part": "board" }, rows), cells };
}

/** @param {HTMLElement} cell @param {import("./types.js").Content} content */
export function fillCell(cell, { letter, mark }) {
  const holder = cell.querySelector("span");
  if (!holder) return;
  const { length } = [...letter];
  holder.textContent = letter;
  // A rebus of over four letters is set in lines that make about a square.
  holder.style.setProperty("--across", String(length > 4 ? Math.ceil(Math.sqrt(length * 1.6)) : Math.max(length, 1)));
  cell.dataset.letter = letter.toLowerCase();
  cell.dataset.mark = mark ?? "";
}
