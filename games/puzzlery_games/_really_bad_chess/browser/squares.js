// A board is 64 characters. Square 0 is a8 and square 63 is h1, and White's pieces are capitals.

export const EMPTY = ".";
export const FILES = "abcdefgh";
export const NAMES = [..."87654321"].flatMap((rank) => [...FILES].map((file) => file + rank));

/** @param {string} piece */
export const isWhite = (piece) => piece !== piece.toLowerCase();

/** @param {number} square */
export const place = (square) => ({ x: square % 8, y: Math.floor(square / 8) });

/** The two squares of a move such as "e2e4". @param {string} move */
export const ends = (move) => [NAMES.indexOf(move.slice(0, 2)), NAMES.indexOf(move.slice(2, 4))];

/**
 * The board after a legal move of White's, to show while the server answers.
 * @param {string} board @param {string} move
 */
export function afterMove(board, move) {
  const [from, to] = ends(move);
  const squares = [...board];
  if (board[from] === "P" && (from - to) % 8 && board[to] === EMPTY) squares[to + 8] = EMPTY;
  if (board[from] === "K" && Math.abs(to - from) === 2) {
    squares[to > from ? 63 : 56] = EMPTY;
    squares[(from + to) / 2] = "R";
  }
  squares[to] = move[4]?.toUpperCase() ?? board[from];
  squares[from] = EMPTY;
  return squares.join("");
}
