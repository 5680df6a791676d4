// The state of a solve, and what typing and moving do to it. It draws nothing.

import * as go from "./cursor.js";
import { loadPreferences } from "./preferences.js";
import { Sender } from "./sender.js";
import { Sheet } from "./sheet.js";

/** @typedef {import("./types.js").Cursor} Cursor */

export const LONGEST_REBUS = 40;

/** As the server will store it. @param {string} typed */
export function cellText(typed) {
  const text = typed.replace(/[\p{Z}\p{C}]/gu, "").toUpperCase().normalize("NFC");
  return [...text].slice(0, LONGEST_REBUS).join("");
}

export class Solver {
  #host;
  #onChange;
  /** @type {Cursor | null} Where the last letter went, if it sent the cursor to another entry. */
  #leaptFrom = null;
  pencil = false;

  /** @param {import("./types.js").Host} host @param {() => void} onChange */
  constructor(host, onChange) {
    this.#host = host;
    this.#onChange = onChange;
    this.preferences = loadPreferences(host);
    this.sender = new Sender(host, () => this.refresh());
    this.sheet = new Sheet(host.view, this.sender.unsent);
    const left = host.memory.get()?.cursor;
    /** @type {Cursor} */
    this.cursor = left && this.sheet.has(left) ? left : go.first(this.sheet);
  }

  get cell() {
    return this.sheet.cellOf(this.cursor);
  }

  get entry() {
    return this.sheet.entry(this.cursor.id);
  }

  /** Takes in the host's latest view. It is safe at any moment: the cursor and unsent letters stay. */
  refresh() {
    this.sheet = new Sheet(this.#host.view, this.sender.unsent);
    this.#onChange();
  }

  /** @param {Cursor} cursor */
  moveTo(cursor) {
    if (cursor.id !== this.cursor.id) this.sender.offer();
    this.cursor = cursor;
    this.#leaptFrom = null;
    this.#host.memory.set({ ...this.#host.memory.get(), cursor });
    this.#onChange();
  }

  /** @param {number} cell */
  tap(cell) {
    this.moveTo(go.tap(this.sheet, this.cursor, cell));
  }

  /** @param {string} id */
  choose(id) {
    this.moveTo(go.enter(this.sheet, id));
  }

  turn() {
    this.moveTo(go.turn(this.sheet, this.cursor));
  }

  /** @param {1 | -1} step */
  nextEntry(step) {
    this.moveTo(go.nextEntry(this.sheet, this.cursor, step));
  }

  /** @param {import("./types.js").Direction} direction @param {1 | -1} step */
  arrow(direction, step) {
    this.moveTo(go.arrow(this.sheet, this.cursor, direction, step, this.preferences));
  }

  /** @param {string} typed One letter, or a rebus. */
  type(typed) {
    const text = cellText(typed);
    if (!text || this.sheet.view.solved) return;
    const [from, wasOpen] = [this.cursor, this.sheet.isOpen(this.cell)];
    this.#write([this.cell], text);
    this.moveTo(go.afterTyping(this.sheet, from, wasOpen, this.preferences));
    if (this.cursor.id !== from.id) this.#leaptFrom = from;
  }

  backspace() {
    if (this.sheet.view.solved) return;
    const stays = this.sheet.contents[this.cell].letter && !this.sheet.isLocked(this.cell);
    const cursor = this.#leaptFrom ?? (stays ? this.cursor : go.back(this.sheet, this.cursor));
    this.#write([this.sheet.cellOf(cursor)], "");
    this.moveTo(cursor);
  }

  space() {
    if (this.preferences.spaceTurns) return this.turn();
    this.#write([this.cell], "");
    this.moveTo(go.forward(this.sheet, this.cursor));
  }

  /** @param {number[]} cells */
  clear(cells) {
    this.#write(cells, "");
    this.#onChange();
  }

  togglePencil() {
    this.pencil = !this.pencil;
    this.#onChange();
  }

  /** @param {keyof import("./preferences.js").Preferences} name @param {boolean} value */
  prefer(name, value) {
    this.preferences[name] = value;
    this.#host.preferences.set({ ...this.#host.preferences.get(), [name]: value });
    this.#onChange();
  }

  /** @param {number[]} cells @param {string} text */
  #write(cells, text) {
    const { sheet, pencil } = this;
    const strokes = cells
      .filter((cell) => !sheet.isLocked(cell) && (text || sheet.contents[cell].letter))
      .map((cell) => ({ cell, text, pencil, was: sheet.contents[cell].letter }));
    if (!strokes.length) return;
    this.sender.add(strokes);
    this.sheet = new Sheet(this.#host.view, this.sender.unsent);
    // This letter may be the one that stops the clock.
    if (this.sheet.isFull) this.sender.send();
  }
}
