import { createColumn } from "./column.js";
import { play, throwConfetti } from "./effects.js";
import { watchPointer, watchWheel } from "./gestures.js";
import { findLetter, watchKeys, watchText } from "./typing.js";

/**
 * Columns of letters that slide past a centre row.
 *
 * `onSlide(distance, cause)` follows every choice of a letter, even one that moves nothing.
 * Its cause is "pointer", "step" (wheel or arrows), "letter" or "last-letter".
 * `shortcuts` maps typed characters to functions.
 */
export function createRack(host, { letters, rows, onSlide, onEnter, shortcuts = {} }) {
  const { el } = host;
  const playing = new AbortController();
  const { signal } = playing;
  const columns = letters.map((held, index) =>
    createColumn(host, held, index, letters.length),
  );
  const frame = el("div", { class: "columns", "data-part": "board" }, ...columns.map((column) => column.element));
  const element = el("div", { class: "rack", role: "group", "aria-label": host.t("rack") }, frame);
  element.style.setProperty("--columns", columns.length);
  element.style.setProperty("--tallest", Math.max(...letters.map((held) => held.length)));
  let cursor;

  const focus = () => cursor.field.focus({ preventScroll: true });

  function point(index) {
    cursor = columns.at(index % columns.length);
    for (const column of columns) column.field.tabIndex = column === cursor ? 0 : -1;
  }

  function slide(column, row, cause) {
    if (signal.aborted) return;
    const from = column.row;
    column.rest(row);
    onSlide(Math.abs(column.row - from), cause);
  }

  function type(character) {
    if (shortcuts[character]) return shortcuts[character]();
    const row = findLetter(cursor.letters, character);
    if (row < 0) return;
    play(cursor.tiles[row], "flash");
    slide(cursor, row, cursor === columns.at(-1) ? "last-letter" : "letter");
    point(columns.indexOf(cursor) + 1);
    focus();
  }

  columns.forEach((column, index) => {
    column.rest(rows[index]);
    column.field.addEventListener("focus", () => point(index));
    watchText(column.field, type);
    watchPointer(column, (row) => slide(column, row, "pointer"), signal);
    watchWheel(column.element, (step) => slide(column, column.row + step, "step"), signal);
  });
  const keys = {
    ArrowUp: () => slide(cursor, cursor.row - 1, "step"),
    ArrowDown: () => slide(cursor, cursor.row + 1, "step"),
    ArrowLeft: () => point(columns.indexOf(cursor) - 1),
    ArrowRight: () => point(columns.indexOf(cursor) + 1),
    Backspace: () => point(0),
    Enter() {
      point(0);
      onEnter();
    },
  };
  watchKeys(element, keys, focus, signal);
  point(0);

  // A focused field raises a phone's keyboard, so only keys and mice ever focus one.
  element.addEventListener("pointerdown", (event) => {
    if (event.pointerType === "mouse") focus();
    else cursor.field.blur();
  });
  element.addEventListener("mousedown", (event) => event.preventDefault());

  return {
    element,
    rows: () => columns.map((column) => column.row),
    word: () => columns.map((column) => column.letters[column.row]).join(""),
    rewind: () => point(0),
    play: (effect) => play(frame, effect),

    invite() {
      if (matchMedia("(pointer: fine)").matches) focus();
    },

    spell(word) {
      columns.forEach(({ letters, row, rest }, index) => {
        if (letters[row] !== word[index]) rest(letters.indexOf(word[index]));
      });
    },

    /** Gives each tile the state, or none, that `stateOf(column, row, letter)` names. */
    mark(stateOf) {
      columns.forEach(({ tiles, letters }, index) =>
        tiles.forEach((tile, row) => {
          const state = stateOf(index, row, letters[row]);
          const letter = letters[row].toUpperCase();
          tile.dataset.state = state ?? "";
          tile.setAttribute("aria-label", state ? host.t(`tile.${state}`, { letter }) : letter);
        }),
      );
    },

    lock() {
      playing.abort();
      element.classList.add("locked");
      for (const column of columns) column.field.disabled = true;
    },

    celebrate() {
      play(frame, "cheer");
      return throwConfetti(host, element);
    },
  };
}
