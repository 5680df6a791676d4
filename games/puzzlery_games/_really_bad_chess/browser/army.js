// The pieces on the board. Each keeps its element from move to move, so that it slides.

import { drawPiece, sideOf } from "./pieces.js";
import { EMPTY, place } from "./squares.js";

/** @param {HTMLElement} element @param {{x: number, y: number}} at In squares. */
export function put(element, { x, y }) {
  element.style.setProperty("--x", String(x));
  element.style.setProperty("--y", String(y));
}

/** @param {import("./types.js").Host} host */
export function createArmy({ el }) {
  const element = el("div", { class: "army", "aria-hidden": "true" });
  /** @type {Map<number, HTMLElement>} */
  const standing = new Map();
  let shown = EMPTY.repeat(64);

  /** @param {HTMLElement} man @param {string} piece */
  function dress(man, piece) {
    if (man.dataset.piece === piece.toLowerCase()) return;
    Object.assign(man.dataset, { piece: piece.toLowerCase(), side: sideOf(piece) });
    man.replaceChildren(drawPiece(piece));
  }

  /** @param {HTMLElement} man */
  async function dismiss(man) {
    man.dataset.state = "taken";
    await Promise.allSettled(man.getAnimations().map((animation) => animation.finished));
    man.remove();
  }

  /** Works out what moved from the two boards alone, so an undo or a castling needs no more. @param {string} board */
  function show(board) {
    const changed = [...board].flatMap((piece, square) => (piece === shown[square] ? [] : [square]));
    const lifted = changed.flatMap((square) => {
      const man = standing.get(square);
      standing.delete(square);
      return man ? [{ man, piece: shown[square] }] : [];
    });
    for (const square of changed.filter((each) => board[each] !== EMPTY)) {
      const piece = board[square];
      const pawn = sideOf(piece) === "white" ? "P" : "p";
      const found = lifted.find((each) => each.piece === piece) ?? lifted.find((each) => each.piece === pawn && (square < 8 || square > 55));
      if (found) lifted.splice(lifted.indexOf(found), 1);
      const man = found?.man ?? element.appendChild(el("div", { class: "man", "data-part": "piece" }));
      dress(man, piece);
      standing.set(square, man);
    }
    for (const { man } of lifted) dismiss(man);
    for (const [square, man] of standing) put(man, place(square));
    shown = board;
  }

  return { element, show, at: (/** @type {number} */ square) => standing.get(square) };
}
