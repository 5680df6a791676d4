// A letter is added above the starting word, and a longer word is traced from it.

/** @param {import("../shared/help-types.js").Help<{shortestWord: number, scoring: string}>} help */
export function explain({ t, settings, isMatch, draw }) {
  const word = t("help.word");
  const [added, ...start] = word;
  const empty = [0, 2].flatMap((y) => start.map((_, x) => draw.tile(x, y, "", "empty")));
  const path = [[0, 0], ...start.map((_, x) => [x, 1])];
  return {
    picture: draw.picture(
      start.length,
      3,
      t("help.picture", { added, start: start.join(""), word }),
      ...empty,
      ...start.map((_, step) => draw.appear(step + 3, draw.path(path[step], path[step + 1]))),
      ...start.map((letter, x) => draw.tile(x, 1, letter)),
      draw.appear(0, draw.tile(0, 0, added, "new")),
      ...start.map((letter, x) => draw.appear(x + 3, draw.tile(x, 1, letter, "chosen"))),
    ),
    lines: [
      t("help.1"),
      t("help.2", { count: settings.shortestWord }),
      `${t(`help.3.${settings.scoring}`)} ${t(isMatch ? "help.3.match" : "help.3.computer")}`,
    ],
  };
}
