// An Across answer is written in, and gives a letter to the Down answer that crosses it.

/** @param {import("../shared/help-types.js").Help<{hints: boolean, checks: boolean, reveals: boolean, downsOnly: boolean, hintsOnly: boolean}>} help */
export function explain({ t, settings, draw }) {
  const [across, down] = [[...t("help.across")], [...t("help.down")]];
  const variant = settings.hintsOnly ? ".hints-only" : settings.downsOnly ? ".downs-only" : "";
  const last = settings.hints ? "help.3.hints" : settings.checks || settings.reveals ? "help.3.checks" : "help.3";
  return {
    picture: draw.picture(
      7.4,
      3,
      t("help.picture"),
      draw.band(0, 0, 3),
      ...across.flatMap((letter, x) => [draw.tile(x, 0, "", "empty"), draw.appear(x, draw.tile(x, 0, letter, "chosen"))]),
      ...[1, 2].flatMap((y) => [draw.tile(0, y, "", "empty"), draw.appear(y + 3, draw.tile(0, y, down[y]))]),
      draw.note(3.3, 0.5, t("help.across.clue"), "start"),
      draw.note(1.3, 2, t("help.down.clue"), "start"),
    ),
    lines: [t(`help.1${variant}`), t("help.2"), t(last)],
  };
}
