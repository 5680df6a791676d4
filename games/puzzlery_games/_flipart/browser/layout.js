// Where the pieces lie. The page works this out itself, so that a turn never waits for the server.

/** @typedef {import("./types.js").Cell} Cell */

/** @param {Cell[]} offsets From a pivot. @param {number} quarters Clockwise. */
function turned(offsets, quarters) {
  let cells = offsets;
  for (let left = ((quarters % 4) + 4) % 4; left > 0; left--) cells = cells.map(([row, column]) => [column, -row]);
  return cells;
}

/** @param {Cell} one @param {Cell} other */
export const isSame = (one, other) => one[0] === other[0] && one[1] === other[1];

export class Layout {
  /** @type {Map<string, number[]>} The pieces on each covered cell. */
  #cover = new Map();

  /** @param {import("./types.js").View} view */
  constructor({ rows, columns, pieces }) {
    this.rows = rows;
    this.columns = columns;
    this.pivots = pieces.map(({ pivot }) => pivot);
    /** Each piece's cells as it lay at the start, measured from its pivot. */
    this.shapes = pieces.map(({ pivot, cells, turns }) =>
      turned(
        cells.map(([row, column]) => [row - pivot[0], column - pivot[1]]),
        -turns,
      ),
    );
    /** @type {readonly number[]} How often each piece has been turned. */
    this.turns = [];
    this.arrange(pieces.map(({ turns }) => turns));
  }

  /** @param {readonly number[]} turns */
  arrange(turns) {
    this.turns = turns;
    this.#cover.clear();
    for (const piece of turns.keys()) {
      for (const cell of this.cellsOf(piece)) this.#cover.set(String(cell), [...this.piecesOn(cell), piece]);
    }
  }

  get total() {
    return this.turns.reduce((sum, each) => sum + each, 0);
  }

  /** @param {number} piece */
  offsetsOf(piece) {
    return turned(this.shapes[piece], this.turns[piece]);
  }

  /** @param {number} piece */
  cellsOf(piece) {
    const [top, left] = this.pivots[piece];
    return this.offsetsOf(piece).map(([row, column]) => [top + row, left + column]);
  }

  /** @param {Cell} cell */
  holds([row, column]) {
    return row >= 0 && row < this.rows && column >= 0 && column < this.columns;
  }

  /** @param {Cell} cell */
  piecesOn(cell) {
    return this.#cover.get(String(cell)) ?? [];
  }

  /** The frame's cells that no piece covers. The puzzle is solved when there are none. */
  gaps() {
    const cells = Array.from({ length: this.rows * this.columns }, (_, at) => [Math.floor(at / this.columns), at % this.columns]);
    return cells.filter((cell) => !this.#cover.has(String(cell)));
  }
}
