// A long word is traced, and the cubes beside it crack.

const ROWS = ["awnkdrm", "froipeu", "hlzenga"];
// It spells FROZEN.
const PATH = [[0, 1], [1, 1], [2, 1], [2, 2], [3, 2], [4, 2]];

/** @param {import("../shared/help-types.js").Help<{shortestWord: number}>} help */
export function explain({ t, settings, draw }) {
  const cubes = ROWS.flatMap((row, y) =>
    [...row].map((letter, x) => {
      const steps = Math.min(...PATH.map((cell) => Math.abs(cell[0] - x) + Math.abs(cell[1] - y)));
      // The Z takes its whole row.
      return { x, y, letter, isTraced: steps === 0, goes: steps === 1 || y === 2 };
    }),
  );
  const others = cubes.filter((cube) => !cube.isTraced);
  const plain = (/** @type {typeof cubes} */ some) => some.map(({ x, y, letter }) => draw.tile(x, y, letter));
  return {
    picture: draw.picture(
      ROWS[0].length,
      ROWS.length,
      t("help.picture"),
      ...plain(others),
      draw.appear(PATH.length + 1, ...others.filter((cube) => cube.goes).map(({ x, y }) => draw.tile(x, y, "×", "absent"))),
      ...PATH.slice(1).map((cell, step) => draw.appear(step + 1, draw.path(PATH[step], cell))),
      ...plain(cubes.filter((cube) => cube.isTraced)),
      ...PATH.map(([x, y], step) => draw.appear(step, draw.tile(x, y, ROWS[y][x], "chosen"))),
    ),
    lines: [t("help.1", { count: settings.shortestWord }), t("help.2"), t("help.3")],
  };
}
