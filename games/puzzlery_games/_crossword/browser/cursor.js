// Where the cursor goes. Each function takes a sheet and a cursor, and changes neither.

/** @typedef {import("./types.js").Cursor} Cursor */
/** @typedef {import("./types.js").Direction} Direction */
/** @typedef {import("./types.js").Entry} Entry */
/** @typedef {import("./sheet.js").Sheet} Sheet */
/** @typedef {import("./preferences.js").Preferences} Preferences */

/**
 * The way that the entry runs at the cursor. A linked clue's may differ from its list's.
 * @param {Sheet} sheet @param {Cursor} cursor @returns {Direction}
 */
function directionAt(sheet, { id, at }) {
  const { cells, direction } = sheet.entry(id);
  const [row, column] = cells[at];
  for (const neighbour of [cells[at + 1], cells[at - 1]].filter(Boolean)) {
    if (Math.abs(neighbour[0] - row) + Math.abs(neighbour[1] - column) !== 1) continue;
    return neighbour[0] === row ? "across" : "down";
  }
  return direction;
}

/**
 * The best way to stand on a cell: in the direction wanted, and then in the same entry.
 * @param {Sheet} sheet @param {Cursor} cursor @param {number} cell @param {Direction} direction
 * @returns {Cursor | undefined}
 */
function standOn(sheet, cursor, cell, direction) {
  const stops = sheet.stopsAt(cell);
  const aligned = stops.filter((stop) => directionAt(sheet, stop) === direction);
  const choices = aligned.length ? aligned : stops;
  return choices.find(({ id }) => id === cursor.id) ?? choices[0];
}

/** The entry's first open cell, or else its first. @param {Sheet} sheet @param {string} id @returns {Cursor} */
export function enter(sheet, id) {
  const open = sheet.entry(id).path.findIndex((cell) => sheet.isOpen(cell));
  return { id, at: Math.max(0, open) };
}

/** @param {Sheet} sheet */
export function first(sheet) {
  return nextEntry(sheet, { id: sheet.entries[sheet.entries.length - 1].id, at: 0 }, 1);
}

/** @param {Sheet} sheet @param {Cursor} cursor */
export function turn(sheet, cursor) {
  const stops = sheet.stopsAt(sheet.cellOf(cursor));
  const now = stops.findIndex(({ id, at }) => id === cursor.id && at === cursor.at);
  return stops[(now + 1) % stops.length];
}

/** @param {Sheet} sheet @param {Cursor} cursor @param {number} cell */
export function tap(sheet, cursor, cell) {
  if (cell === sheet.cellOf(cursor)) return turn(sheet, cursor);
  return standOn(sheet, cursor, cell, directionAt(sheet, cursor)) ?? cursor;
}

/**
 * @param {Sheet} sheet @param {Cursor} cursor @param {Direction} direction @param {1 | -1} step
 * @param {Pick<Preferences, "turnInPlace">} preferences
 */
export function arrow(sheet, cursor, direction, step, { turnInPlace }) {
  const { width, height } = sheet.view;
  const here = standOn(sheet, cursor, sheet.cellOf(cursor), direction) ?? cursor;
  const turns = directionAt(sheet, cursor) !== direction && directionAt(sheet, here) === direction;
  if (turns && turnInPlace) return here;
  let [row, column] = sheet.placeOf(sheet.cellOf(cursor));
  for (;;) {
    if (direction === "across") column += step;
    else row += step;
    if (row < 0 || column < 0 || row >= height || column >= width) return turns ? here : cursor;
    const found = standOn(sheet, cursor, row * width + column, direction);
    if (found) return found;
  }
}

/**
 * Passes over full entries, and those with no clue to read, as long as there are others.
 * @param {Sheet} sheet @param {Cursor} cursor @param {1 | -1} step
 */
export function nextEntry(sheet, cursor, step) {
  const { entries } = sheet;
  const now = entries.indexOf(sheet.entry(cursor.id));
  const others = [...entries.slice(now + 1), ...entries.slice(0, now)];
  if (step < 0) others.reverse();
  const clued = others.filter((entry) => !entry.hidden || entry.hasHint);
  const next = clued.find((entry) => !sheet.isFilled(entry)) ?? clued[0] ?? others[0] ?? entries[now];
  return enter(sheet, next.id);
}

/** One cell on, within the entry. @param {Sheet} sheet @param {Cursor} cursor */
export function forward(sheet, { id, at }) {
  return { id, at: Math.min(at + 1, sheet.entry(id).path.length - 1) };
}

/** One cell back, or to the end of the entry before. @param {Sheet} sheet @param {Cursor} cursor */
export function back(sheet, { id, at }) {
  if (at > 0) return { id, at: at - 1 };
  const before = sheet.entries[sheet.entries.indexOf(sheet.entry(id)) - 1];
  return before ? { id: before.id, at: before.path.length - 1 } : { id, at };
}

/**
 * @param {Sheet} sheet With the letter in it.
 * @param {Cursor} cursor
 * @param {boolean} wasOpen Someone who types over a letter is rewriting the word, so nothing is skipped.
 * @param {Pick<Preferences, "skipFilled" | "jumpBack" | "moveOn">} preferences
 * @returns {Cursor}
 */
export function afterTyping(sheet, cursor, wasOpen, { skipFilled, jumpBack, moveOn }) {
  const entry = sheet.entry(cursor.id);
  const skips = skipFilled && wasOpen;
  const ahead = entry.path.findIndex((cell, at) => at > cursor.at && (!skips || sheet.isOpen(cell)));
  if (ahead >= 0) return { id: cursor.id, at: ahead };
  if (jumpBack && !sheet.isFilled(entry)) return enter(sheet, cursor.id);
  return moveOn && !sheet.isFull ? nextEntry(sheet, cursor, 1) : forward(sheet, cursor);
}
