// A column slides to spell a guess, and the guess gets its count.

/** @type {Record<number, string[]>} A guess and a hidden word, by their length. */
const EXAMPLES = {
  3: ["cat", "cut"],
  4: ["cold", "wolf"],
  5: ["trace", "crane"],
  6: ["planet", "plates"],
  7: ["painter", "printed"],
};
const [ABOVE, BELOW] = ["smukwyh", "dfgybom"];
const SLIDING = 1;

/** @param {import("../shared/help-types.js").Help<{wordLength: number}>} help */
export function explain({ t, settings, draw }) {
  const [guess, hidden] = EXAMPLES[settings.wordLength];
  const width = guess.length;
  const count = [...guess].filter((letter, place) => letter === hidden[place]).length;
  const columns = [...guess].map((letter, x) => {
    const tiles = [draw.tile(x, 0, ABOVE[x]), draw.tile(x, 1, letter)];
    return x === SLIDING ? [draw.slide(0, 1, ...tiles)] : [...tiles, draw.tile(x, 2, BELOW[x])];
  });
  const words = { guess: guess.toUpperCase(), hidden: hidden.toUpperCase(), count };
  return {
    picture: draw.picture(
      width + 2.6,
      3.7,
      t("help.picture", words),
      draw.band(0, 1, width),
      ...columns.flat(),
      draw.appear(0, draw.tile(width + 0.9, 1, String(count), "new"), draw.note(width + 1.4, 2.3, t("help.count"))),
      draw.note((width + 2.6) / 2, 3.4, t("help.hidden", words)),
    ),
    lines: [t("help.1"), t("help.2"), t("help.3")],
  };
}
