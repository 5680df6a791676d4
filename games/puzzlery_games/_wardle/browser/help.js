// A guess with its colours, above a key to them.

/** @type {Record<number, string>} */
const GUESSES = { 3: "oak", 4: "rain", 5: "plant", 6: "island", 7: "dolphin", 8: "hospital" };
/** @type {import("../shared/help-types.js").Kind[]} */
const MARKS = ["correct", "present", "absent"];

/**
 * @typedef {{wordLength: number, guesses: number, hardMode: boolean, computer: boolean, colours: string}} Settings
 * @param {import("../shared/help-types.js").Help<Settings>} help
 */
export function explain({ t, settings, draw }) {
  const { wordLength, guesses, hardMode, computer, colours } = settings;
  const isCounted = colours === "counted";
  const width = Math.max(wordLength, 6);
  const left = (width - wordLength) / 2;
  const row = [...GUESSES[wordLength]].map((letter, place) =>
    draw.tile(left + place, 0, letter, isCounted ? "plain" : MARKS[Math.min(place, 2)]),
  );
  const key = MARKS.flatMap((mark, place) => {
    const [x, y] = [width / 2 - 2.9, 1.2 + place * 0.72];
    const count = String(mark === "absent" ? wordLength - 2 : 1);
    return [
      draw.tile(x, y, isCounted ? count : "", mark, 0.7),
      draw.note(x + 0.85, y + 0.35, t(`help.${mark}`), "start"),
    ];
  });
  return {
    picture: draw.picture(width, 3.35, t(isCounted ? "help.picture.counted" : "help.picture"), ...row, ...key),
    lines: [
      t("help.1", { length: wordLength, count: guesses }),
      t(hardMode ? "help.2.hard" : `help.2.${colours}`),
      t(computer ? "help.3" : "help.3.alone"),
    ],
  };
}
