// The board in words, for a screen reader.

/** @typedef {import("./types.js").Host["t"]} Translate */
/** @typedef {import("./layout.js").Layout} Layout */

/** @param {Translate} t @param {import("./types.js").Cell} cell */
const placeOf = (t, [row, column]) => t("place", { row: row + 1, column: column + 1 });

/** @param {Translate} t @param {Layout} layout @param {number} piece */
export function nameOf(t, layout, piece) {
  return t("piece", { place: placeOf(t, layout.pivots[piece]) });
}

/** Whether the piece fits, and where its other cells lie. @param {Translate} t @param {Layout} layout @param {number} piece */
export function positionOf(t, layout, piece) {
  const cells = layout.cellsOf(piece);
  const faults = [
    cells.some((cell) => !layout.holds(cell)) && t("sticks-out"),
    cells.some((cell) => layout.piecesOn(cell).length > 1) && t("overlaps"),
  ].filter(Boolean);
  const steps = layout
    .offsetsOf(piece)
    .filter(([row, column]) => row || column)
    .map(([row, column]) =>
      [
        row && t(row < 0 ? "up" : "down", { count: Math.abs(row) }),
        column && t(column < 0 ? "left" : "right", { count: Math.abs(column) }),
      ]
        .filter(Boolean)
        .join(" "),
    );
  return t("position", { fit: faults.join(", ") || t("fits"), cells: steps.join("; ") });
}

/** @param {Translate} t @param {Layout} layout */
export function gapsOf(t, layout) {
  return t("gaps.list", { cells: layout.gaps().map((cell) => placeOf(t, cell)).join("; ") });
}
