// Shows where the other members of a team are in the grid, and tells them where this player is.

/** @typedef {import("./sheet.js").Sheet} Sheet */

/**
 * Another member's cursor may come from any program, so what does not fit the grid is left out.
 * @param {Sheet} sheet @param {unknown} cursor
 */
function located(sheet, cursor) {
  const { cell, clue } = Object(cursor);
  if (!Array.isArray(cell) || !cell.every(Number.isInteger) || cell[1] < 0 || cell[1] >= sheet.view.width) return null;
  const here = cell[0] * sheet.view.width + cell[1];
  if (!sheet.stopsAt(here)?.length) return null;
  const path = sheet.entry(clue)?.path ?? [];
  return { here, path: path.includes(here) ? path : [] };
}

/** @param {import("./types.js").Host} host @param {HTMLElement[]} cells By number. */
export function createTeammates(host, cells) {
  /** @type {HTMLElement[]} */
  let marks = [];
  let shown = "";

  /** @param {number} cell @param {string} kind @param {string} color @param {HTMLElement} [label] */
  function mark(cell, kind, color, label) {
    const element = host.el("i", { class: kind, "aria-hidden": true }, label);
    element.style.setProperty("--teammate", color);
    cells[cell].prepend(element);
    marks.push(element);
  }

  return {
    /** @param {Sheet} sheet @param {import("./types.js").Cursor} cursor This player's. */
    draw(sheet, cursor) {
      if (!host.teammates) return;
      for (const each of marks) each.remove();
      marks = [];
      if (sheet.view.solved) return;
      for (const { name, color, cursor: theirs } of host.teammates) {
        const found = located(sheet, theirs);
        if (!found) continue;
        for (const cell of found.path) mark(cell, "teammate-entry", color);
        // Their initial tells two cursors apart for a player who cannot tell the colours apart.
        mark(found.here, "teammate", color, host.el("b", {}, [...name][0]));
      }
      const own = { cell: sheet.placeOf(sheet.cellOf(cursor)), clue: cursor.id };
      if (JSON.stringify(own) !== shown) host.showCursor(own);
      shown = JSON.stringify(own);
    },
  };
}
