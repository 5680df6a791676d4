// A column slides to spell a word, which colours its tiles.

// Each column from the top. The other four tiles spell STOP.
const COLUMNS = ["sp ", " lt", "oa ", " yp"];
const SLIDING = 2;

/** @param {import("../shared/help-types.js").Help<{coreOnly: boolean, hints: boolean}>} help */
export function explain({ t, settings, draw }) {
  const columns = COLUMNS.map((letters, x) => {
    const tiles = [...letters].flatMap((letter, y) => (letter === " " ? [] : [draw.tile(x, y, letter)]));
    return x === SLIDING ? [draw.slide(0, 1, ...tiles)] : tiles;
  });
  const used = COLUMNS.map((letters, x) => draw.appear(x, draw.tile(x, 1, letters[1], "chosen")));
  return {
    picture: draw.picture(
      4,
      3.7,
      t("help.picture"),
      draw.band(0, 1, 4),
      ...columns.flat(),
      ...used,
      draw.appear(4, draw.note(2, 3.4, t("help.used"))),
    ),
    lines: [
      t("help.1"),
      t(settings.coreOnly ? "help.2.core" : "help.2"),
      t(settings.hints ? "help.3" : "help.3.no-hints"),
    ],
  };
}
