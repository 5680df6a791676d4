// Draws the squares, what is marked on them, and the pieces.

import { createArmy } from "./army.js";
import { drawPiece, svg } from "./pieces.js";
import { pieceName } from "./speech.js";
import { EMPTY, ends, NAMES, place } from "./squares.js";

/**
 * @typedef {object} Scene
 * @property {string} board
 * @property {string | null} [last] The move just made.
 * @property {string | null} [hint]
 * @property {number | null} [chosen] The piece that the player has picked.
 * @property {number[]} [targets] Where it can go.
 * @property {number | null} [pending] The target that a second tap would confirm.
 * @property {number | null} [check] The square of a king in check.
 * @property {boolean} [isMate]
 */

/** @param {string} move */
function drawArrow(move) {
  const [from, to] = ends(move).map(place);
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return svg("path", {
    d: `M.25 -.09H${length - 0.36}v-.17l.42 .26l-.42 .26v-.17H.25Z`,
    transform: `translate(${from.x + 0.5} ${from.y + 0.5}) rotate(${degrees})`,
  });
}

/** @param {import("./types.js").Host} host */
export function createBoard(host) {
  const { el, t } = host;
  const cells = NAMES.map((name, square) => {
    const { x, y } = place(square);
    return el("div", {
      role: "gridcell",
      tabindex: name === "e2" ? "0" : "-1",
      "data-part": "square",
      "data-square": name,
      "data-shade": (x + y) % 2 ? "dark" : "light",
      "data-rank": x === 0 && name[1],
      "data-file": y === 7 && name[0],
    });
  });
  const rows = Array.from({ length: 8 }, (_, y) => el("div", { role: "row" }, cells.slice(8 * y, 8 * y + 8)));
  const army = createArmy(host);
  const arrows = svg("svg", { class: "arrows", viewBox: "0 0 8 8", "aria-hidden": "true" });
  const grid = el("div", { role: "grid", "aria-label": t("board") }, rows);
  const element = el("div", { class: "board", "data-part": "board" }, grid, army.element, arrows);

  /** @param {Scene} scene */
  function draw({ board, last, hint, chosen, targets = [], pending, check, isMate }) {
    army.show(board);
    const travelled = last ? ends(last) : [];
    cells.forEach((cell, square) => {
      const piece = board[square];
      const target = targets.includes(square) && (piece === EMPTY ? "move" : "capture");
      const marks = [target, square === pending && "pending", square === check && "check"].filter(Boolean);
      const said = [NAMES[square], piece !== EMPTY && pieceName(t, piece), ...marks.map((mark) => t(`square.${mark}`))];
      cell.setAttribute("aria-label", said.filter(Boolean).join(", "));
      cell.setAttribute("aria-selected", String(square === chosen));
      cell.dataset.marks = [...marks, ...(travelled.includes(square) ? ["last"] : [])].join(" ");
      cell.toggleAttribute("data-own", piece !== piece.toLowerCase());
      cell.replaceChildren(...(square === pending && chosen != null ? [drawPiece(board[chosen])] : []));
      const man = army.at(square);
      if (!man) return;
      const state = square === check ? (isMate ? "mated" : "check") : square === travelled[1] ? "moved" : "";
      man.dataset.state = square === chosen ? "chosen" : square === pending ? "doomed" : state;
    });
    arrows.replaceChildren(...(hint ? [drawArrow(hint)] : []));
  }

  return { element, cells, draw, pieceAt: army.at };
}
