// A word is picked out of SAMPLE, from left to right.

const SOURCE = "sample";

/** @param {import("../shared/help-types.js").Help<{shortestWord: number, doubles: boolean}>} help */
export function explain({ t, settings, draw }) {
  const picked = settings.doubles ? [1, 3, 3, 4, 5] : [1, 2, 3, 4, 5];
  const word = picked.map((x) => SOURCE[x]).join("");
  return {
    picture: draw.picture(
      SOURCE.length,
      3.2,
      t("help.picture", { word: word.toUpperCase() }),
      ...picked.map((x, step) => draw.appear(step, draw.path([x, 0], [step + 0.5, 1.5]))),
      ...[...SOURCE].map((letter, x) => draw.tile(x, 0, letter)),
      ...picked.map((x, step) =>
        draw.appear(step, draw.tile(x, 0, SOURCE[x], "chosen"), draw.tile(step + 0.5, 1.5, SOURCE[x], "new")),
      ),
      draw.appear(picked.length, draw.note(SOURCE.length / 2, 2.9, t("help.points"))),
    ),
    lines: [t("help.1", { count: settings.shortestWord }), t(settings.doubles ? "help.2" : "help.2.single"), t("help.3")],
  };
}
