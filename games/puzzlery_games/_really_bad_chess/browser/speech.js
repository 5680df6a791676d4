// Pieces and moves in words, for the status line and for screen readers.

import { sideOf } from "./pieces.js";

/** @typedef {import("./types.js").Host["t"]} Translate */

/** As in "white queen". @param {Translate} t @param {string} piece */
export const pieceName = (t, piece) => t(`${sideOf(piece)}.${piece.toLowerCase()}`);

/** @param {Translate} t @param {import("./types.js").PlayedMove} played */
export function describe(t, { move, notation, piece, captured }) {
  const name = (/** @type {string} */ letter) => t(`piece.${letter.toLowerCase()}`);
  const values = { piece: pieceName(t, piece), from: move.slice(0, 2), to: move.slice(2, 4) };
  return [
    t(notation.startsWith("O") ? "said.castle" : "said.move", values),
    captured && t(`said.takes.${captured.toLowerCase()}`),
    move[4] && t("said.promotion", { piece: name(move[4]) }),
    notation.endsWith("+") && t("said.check"),
  ]
    .filter(Boolean)
    .join(", ");
}
