// The puzzle as the player sees it: the server's view, with their unsent letters laid over it.

/** @typedef {import("./types.js").Cursor} Cursor */
/** @typedef {import("./types.js").Entry} Entry */

export const DIRECTIONS = /** @type {const} */ (["across", "down"]);

// As in "See 5 Down", "18A" and "With 17-, 23- and 45-Across". Most files link clues only by such words.
const REFERENCE = /\b(\d+(?:-?(?:,|,? and|,? or|,? &|\/) ?\d+)*)(?:[- ]?([Aa]cross|[Dd]own)|([AD]))\b/g;

export class Sheet {
  /** @type {Map<string, Entry>} */
  #byId = new Map();
  /** @type {Cursor[][]} */
  #stops;

  /** @param {import("./types.js").View} view @param {import("./types.js").Stroke[]} unsent */
  constructor(view, unsent = []) {
    this.view = view;
    this.cells = view.grid.flat();
    /** @type {Entry[]} */
    this.entries = DIRECTIONS.flatMap((direction) =>
      view.clues[direction].map((clue) => {
        const path = clue.cells.map(([row, column]) => row * view.width + column);
        return { ...clue, direction, path };
      }),
    );
    this.#stops = this.cells.map(() => []);
    for (const entry of this.entries) {
      this.#byId.set(entry.id, entry);
      for (const [at, cell] of entry.path.entries()) this.#stops[cell].push({ id: entry.id, at });
    }
    /** @type {import("./types.js").Content[]} */
    this.contents = this.cells.map((cell) => ({ letter: cell?.answer ?? cell?.letter ?? "", mark: cell?.mark }));
    if (!view.solved) for (const stroke of unsent) this.#write(stroke);
  }

  /** As the server will, so that nothing flickers when it answers. @param {import("./types.js").Stroke} stroke */
  #write({ cell, text, pencil }) {
    if (this.isLocked(cell)) return;
    const { letter, mark } = this.contents[cell];
    const kept = text === letter && mark !== "pencil" ? mark : undefined;
    this.contents[cell] = { letter: text, mark: kept ?? (text && pencil ? "pencil" : undefined) };
  }

  /** @param {string} id */
  entry(id) {
    return /** @type {Entry} */ (this.#byId.get(id));
  }

  /** @param {Cursor} cursor */
  has({ id, at }) {
    return this.#byId.get(id)?.path[at] !== undefined;
  }

  /** @param {Cursor} cursor */
  cellOf({ id, at }) {
    return this.entry(id).path[at];
  }

  /** @param {number} cell @returns {[number, number]} */
  placeOf(cell) {
    return [Math.floor(cell / this.view.width), cell % this.view.width];
  }

  /** Every way for the cursor to stand on a cell. A block has none. @param {number} cell */
  stopsAt(cell) {
    return this.#stops[cell];
  }

  /** @param {Cursor} cursor */
  crossingsOf(cursor) {
    return this.stopsAt(this.cellOf(cursor)).filter(({ id }) => id !== cursor.id);
  }

  /** The entries that a clue refers to. @param {Entry} entry */
  relatedTo({ id, text, refs = [] }) {
    const named = [...text.matchAll(REFERENCE)].flatMap(([, numbers, word, letter]) =>
      numbers.split(/\D+/).map((number) => (word ?? letter)[0].toUpperCase() + number),
    );
    return [...refs, ...named].flatMap((other) => (other !== id && this.#byId.get(other)) || []);
  }

  /** @param {number} cell */
  isLocked(cell) {
    const { mark } = this.contents[cell];
    return this.view.solved || mark === "given" || mark === "revealed";
  }

  /** Whether it still needs a letter, being empty or known to be wrong. @param {number} cell */
  isOpen(cell) {
    const { letter, mark } = this.contents[cell];
    return !letter || mark === "wrong";
  }

  /** @param {Entry} entry */
  isFilled(entry) {
    return !entry.path.some((cell) => this.isOpen(cell));
  }

  get isFull() {
    return this.entries.every(({ path }) => path.every((cell) => this.contents[cell].letter));
  }
}
