// Works out which piece a finger, a mouse or a key means.

import { pointIn } from "../shared/pointing.js";
import { isSame } from "./layout.js";

/** @typedef {import("./types.js").Cell} Cell */

// A piece turns out from under the finger, so a tap this soon on the same cell still means that piece.
const REPEAT_MS = 700;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };
// An arrow prefers a piece that is straight ahead to a nearer one that is off to the side.
const SIDEWAYS_COST = 2;

/**
 * @typedef {object} Controls
 * @property {ReturnType<typeof import("./board.js").createBoard>} board
 * @property {import("./layout.js").Layout} layout
 * @property {boolean} invisible
 * @property {(piece: number) => void} turn
 * @property {() => void} readGaps
 */

/** @param {HTMLElement} area @param {Controls} controls */
export function watchPointer(area, { board, layout, invisible, turn }) {
  /** @type {{cell: Cell, piece: number | undefined, at: number} | undefined} */
  let pressed;
  /** @type {typeof pressed} */
  let lastTap;

  /** @param {PointerEvent} event */
  function aim(event) {
    const { x, y } = pointIn(board.element, event);
    const [row, column, at] = [y * layout.rows, x * layout.columns, event.timeStamp];
    const cell = [Math.floor(row), Math.floor(column)];
    const pivot = layout.pivots.findIndex((each) => isSame(each, cell));
    if (pivot >= 0) return { cell, piece: pivot, at };
    if (lastTap && isSame(lastTap.cell, cell) && at - lastTap.at < REPEAT_MS) return { ...lastTap, at };
    const distance = (/** @type {number} */ piece) => Math.hypot(layout.pivots[piece][0] + 0.5 - row, layout.pivots[piece][1] + 0.5 - column);
    const pieces = invisible ? [] : layout.piecesOn(cell);
    return { cell, piece: pieces.toSorted((one, other) => distance(one) - distance(other)).at(0), at };
  }

  area.addEventListener("pointerdown", (event) => {
    pressed = aim(event);
    board.highlight(pressed.piece);
  });
  area.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse" && !event.buttons) board.highlight(aim(event).piece);
  });
  for (const type of ["pointerleave", "pointercancel"]) area.addEventListener(type, () => board.highlight(undefined));
  area.addEventListener("click", (event) => {
    // A browser may move a tap's click to a nearby button, so the place of the press decides.
    // A key or a screen reader clicks a pivot with no press.
    lastTap = event.detail ? pressed : undefined;
    pressed = undefined;
    const piece = lastTap ? lastTap.piece : board.pivots.indexOf(/** @type {HTMLElement} */ (event.target));
    if (piece !== undefined && piece >= 0) turn(piece);
  });
}

/** @param {Controls} controls */
export function watchKeyboard({ board, readGaps }) {
  const { pivots } = board;
  let current = 0;

  /** By the screen, since a phone on its side shows the frame on its side. @param {number[]} direction */
  function nearest([stepX, stepY]) {
    const boxes = pivots.map((pivot) => pivot.getBoundingClientRect());
    const costs = boxes.map((box) => {
      const [x, y] = [box.x - boxes[current].x, box.y - boxes[current].y];
      const ahead = x * stepX + y * stepY;
      return ahead > box.width / 2 ? ahead + SIDEWAYS_COST * Math.abs(x * stepY + y * stepX) : Number.POSITIVE_INFINITY;
    });
    const least = Math.min(...costs);
    return Number.isFinite(least) ? costs.indexOf(least) : current;
  }

  pivots.forEach((pivot, index) => {
    pivot.addEventListener("focus", () => {
      current = index;
      if (pivot.matches(":focus-visible")) board.highlight(index);
    });
    pivot.addEventListener("blur", () => {
      if (pivot.hasAttribute("data-chosen")) board.highlight(undefined);
    });
  });
  document.addEventListener("keydown", (event) => {
    const isInside = pivots.includes(/** @type {HTMLElement} */ (event.target));
    const isElsewhere = board.element.inert || document.querySelector("dialog[open]");
    if (isElsewhere || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in ARROWS) {
      event.preventDefault();
      pivots[isInside ? nearest(ARROWS[event.key]) : current].focus();
      board.highlight(current);
    } else if (event.key === "Enter" && event.repeat && isInside) {
      // A held key would spin the piece, and every turn counts.
      event.preventDefault();
    } else if (event.code === "KeyG") {
      readGaps();
    }
  });
}
