// Cells, clues and the cursor in words, mostly for screen readers.

/** @typedef {import("./types.js").Host} Host */
/** @typedef {import("./types.js").Entry} Entry */
/** @typedef {import("./sheet.js").Sheet} Sheet */

/** @param {Entry} entry */
export const numberOf = (entry) => entry.label ?? String(entry.number);

/** @param {Host} host @param {Entry} entry */
const nameOf = ({ t }, entry) => t(`entry.${entry.direction}`, { number: numberOf(entry) });

/** @param {Host} host @param {Entry} entry */
const textOf = ({ t }, entry) => (entry.hidden ? t("clue.hidden") : entry.text);

/** @param {Host} host @param {Entry} entry */
export function hintWords({ t }, entry) {
  return t("say.hint", { hint: entry.hint?.map(({ text }) => text).join("") });
}

/** @param {Host} host */
export function bylineOf({ t, puzzle }) {
  const parts = [puzzle.author && t("byline", { author: puzzle.author }), puzzle.generated && t("generated")];
  return parts.filter(Boolean).join(" · ");
}

/** @param {Host} host @param {Sheet} sheet @param {number} cell */
export function cellWords({ t }, sheet, cell) {
  const [row, column] = sheet.placeOf(cell);
  const place = t("say.place", { row: row + 1, column: column + 1 });
  const shape = sheet.cells[cell];
  if (!shape || shape.block) return `${t(shape ? "say.block" : "say.gap")}, ${place}`;
  const { letter, mark } = sheet.contents[cell];
  const traits = [mark && t(`mark.${mark}`), shape.circle && t("say.circle"), shape.shaded && t("say.shaded")];
  return [letter || t("say.blank"), ...traits, place].filter(Boolean).join(", ");
}

/**
 * The clue if the cursor has just come to it, then the position and the crossing.
 * @param {Host} host @param {Sheet} sheet @param {import("./types.js").Cursor} cursor @param {boolean} isNewEntry
 */
export function cursorWords(host, sheet, cursor, isNewEntry) {
  const { t } = host;
  const entry = sheet.entry(cursor.id);
  const letters = entry.path.map((cell) => sheet.contents[cell].letter);
  const clue = [
    `${nameOf(host, entry)}: ${textOf(host, entry)}${entry.enumeration ? ` (${entry.enumeration})` : ""}.`,
    entry.hinted && hintWords(host, entry),
    letters.some(Boolean) && t("say.so-far", { letters: letters.map((each) => each || t("say.blank")).join(", ") }),
  ];
  const crossings = sheet.crossingsOf(cursor).map(({ id }) => {
    const other = sheet.entry(id);
    return t("say.crossing", { entry: nameOf(host, other), clue: textOf(host, other) });
  });
  const position = t("say.position", { at: cursor.at + 1, length: entry.path.length });
  return [...(isNewEntry ? clue : []), position, ...crossings].filter(Boolean).join(" ");
}
