// A word is traced through the tower, tile by tile.

const ROWS = ["uownla", "tiberm", "dhcaks"];
// It spells TOWERS, whose last letter is left off unless words must be that long.
const PATH = [[0, 1], [1, 0], [2, 0], [3, 1], [4, 1], [5, 2]];
const USUAL_LENGTH = 5;

/** @param {import("../shared/help-types.js").Help<{shortestWord: number}>} help */
export function explain({ t, settings, draw }) {
  const path = PATH.slice(0, Math.max(USUAL_LENGTH, settings.shortestWord));
  const word = path.map(([x, y]) => ROWS[y][x]).join("");
  const isTraced = (/** @type {number} */ x, /** @type {number} */ y) => path.some((cell) => cell[0] === x && cell[1] === y);
  /** @param {boolean} traced */
  const tiles = (traced) =>
    ROWS.flatMap((row, y) => [...row].flatMap((letter, x) => (isTraced(x, y) === traced ? [draw.tile(x, y, letter)] : [])));
  return {
    picture: draw.picture(
      ROWS[0].length,
      ROWS.length,
      t("help.picture", { word: word.toUpperCase() }),
      // The line lies over the other tiles, and under its own.
      ...tiles(false),
      ...path.slice(1).map((cell, step) => draw.appear(step + 1, draw.path(path[step], cell))),
      ...tiles(true),
      ...path.map(([x, y], step) => draw.appear(step, draw.tile(x, y, ROWS[y][x], "chosen"))),
    ),
    lines: [t("help.1", { count: settings.shortestWord }), t("help.2"), t("help.3")],
  };
}
