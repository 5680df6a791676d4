import { dragged, EMPTY, findPath, isOpen, put, spell, tapped, toPair } from "./paths.js";

const LONGEST = 15;

/** The move being put together: a cell, a letter and, unless it is a bonus, a path. */
export class Draft {
  constructor(view, { bonus = null, cell = null, letter = null, path = [] } = {}) {
    Object.assign(this, { view, board: view.rows.join(""), bonus, cell, letter, path });
  }

  get saved() {
    return { bonus: this.bonus, cell: this.cell, letter: this.letter, path: this.path };
  }

  get stage() {
    if (this.cell === null) return this.bonus ?? "cell";
    if (this.letter === null) return "letter";
    return this.bonus ? "confirm" : "word";
  }

  get letters() {
    return this.letter ? put(this.board, this.cell, this.letter) : this.board;
  }

  get word() {
    return spell(this.letters, this.path);
  }

  get sum() {
    return [...this.word].reduce((sum, letter) => sum + this.view.values[letter], 0);
  }

  get points() {
    const { sum, word } = this;
    return { values: sum, length: word.length }[this.view.rules.scoring] ?? sum * word.length;
  }

  /** How the word comes to its points. */
  get working() {
    const isProduct = this.view.rules.scoring === "values-times-length";
    return isProduct ? `${this.sum} × ${this.word.length} = ${this.points}` : `+${this.points}`;
  }

  /** The key of the text that says why this cannot be sent, if the page can tell. */
  get fault() {
    if (this.letter === null) return `stage.${this.stage}`;
    if (this.bonus) return this.letters.includes(EMPTY) ? null : "last-cell";
    if (this.path.length < this.view.rules.shortestWord) return "refused.too-short";
    if (this.path.length > LONGEST) return "too-long";
    return this.path.includes(this.cell) ? null : "missed-letter";
  }

  get move() {
    const pair = (cell) => toPair(cell, this.view.rows.length);
    const placed = { cell: pair(this.cell), letter: this.letter };
    return this.bonus ? { bonus: this.bonus, ...placed } : { ...placed, path: this.path.map(pair) };
  }

  canChoose(cell) {
    return this.bonus === "change" ? this.board[cell] !== EMPTY : isOpen(this.board, cell);
  }

  canTrace(cell) {
    return this.stage === "word" && this.letters[cell] !== EMPTY;
  }

  // Each edit below returns the key of a complaint, or nothing if it went well.

  tap(cell) {
    if (this.canTrace(cell)) this.path = tapped(this.letters, this.path, cell);
    else if (this.canChoose(cell)) Object.assign(this, { cell, letter: null, path: [] });
    else return this.bonus === "change" ? "stage.change" : "refused.bad-cell";
  }

  /** `start` is given once, as the drag leaves its first cell. */
  drag(cell, start) {
    if (start !== null && this.canTrace(start) && start !== this.path.at(-1)) this.path = [start];
    if (!this.canTrace(cell)) return;
    this.path = this.path.length ? dragged(this.letters, this.path, cell) : [cell];
  }

  pick(letter) {
    if (this.cell === null) return `stage.${this.stage}`;
    if (letter === this.board[this.cell]) return "same-letter";
    this.letter = letter;
  }

  type(letter, cursor) {
    if (this.stage !== "word") return (this.cell === null && this.tap(cursor)) || this.pick(letter);
    if (this.path.length >= LONGEST) return "too-long";
    const path = findPath(this.letters, this.word + letter, this.cell);
    if (!path) return "no-path";
    this.path = path;
  }

  undo() {
    if (this.path.length) this.path = this.path.slice(0, -1);
    else if (this.letter) this.letter = null;
    else if (this.cell !== null) this.cell = null;
    else this.bonus = null;
  }

  clear() {
    if (this.path.length) this.path = [];
    else Object.assign(this, { bonus: null, cell: null, letter: null });
  }
}
