// Turns taps, drags and keys on the board into squares.

import { pointIn } from "../shared/pointing.js";
import { put } from "./army.js";
import { FILES, NAMES, place } from "./squares.js";

const DRAG_PIXELS = 8;
/** @type {Record<string, number[]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1], Home: [-7, 0], End: [7, 0] };

/** @param {number} x @param {number} y */
const nearestSquare = (x, y) => 8 * Math.min(Math.max(y, 0), 7) + Math.min(Math.max(x, 0), 7);

/**
 * @typedef {object} Actions
 * @property {(square: number, isTouch: boolean) => void} press
 * @property {(square: number) => boolean} lift Whether the piece there may be dragged.
 * @property {(square: number | null) => void} drop Null is off the board.
 * @property {Record<string, () => void>} keys
 */

/** @param {ReturnType<typeof import("./board.js").createBoard>} board @param {Actions} actions */
export function watchInput({ element, cells, pieceAt }, actions) {
  let cursor = NAMES.indexOf("e2");
  let [isTouch, wasDragged, hasTypedFile] = [false, false, false];
  /** @type {{square: number, x: number, y: number, piece?: HTMLElement} | null} */
  let held = null;

  /** @param {Event} event */
  const squareOf = ({ target }) => cells.findIndex((cell) => target instanceof Node && cell.contains(target));

  /** @param {number} square */
  function moveCursor(square) {
    cells[cursor].tabIndex = -1;
    cursor = square;
    cells[cursor].tabIndex = 0;
  }

  /** @param {number} square */
  function focus(square) {
    moveCursor(square);
    cells[square].focus();
  }

  /** @param {PointerEvent} event */
  function drag(event) {
    if (!held || !event.isPrimary || !event.buttons) return;
    if (!held.piece) {
      if (Math.hypot(event.clientX - held.x, event.clientY - held.y) < DRAG_PIXELS) return;
      held.piece = actions.lift(held.square) ? pieceAt(held.square) : undefined;
      if (!held.piece) return;
      element.setPointerCapture(event.pointerId);
      held.piece.classList.add("dragged");
      wasDragged = true;
    }
    const { x, y } = pointIn(element, event);
    const within = (/** @type {number} */ share) => Math.min(Math.max(8 * share - 0.5, 0), 7);
    put(held.piece, { x: within(x), y: within(y) });
  }

  /** @param {PointerEvent} event */
  function release(event) {
    if (!event.isPrimary) return;
    const piece = held?.piece;
    held = null;
    if (!piece) return;
    piece.classList.remove("dragged");
    const point = pointIn(element, event);
    const [x, y] = [point.x, point.y].map((share) => Math.floor(8 * share));
    const isOnBoard = event.type === "pointerup" && [x, y].every((each) => each >= 0 && each < 8);
    actions.drop(isOnBoard ? 8 * y + x : null);
  }

  /** @param {KeyboardEvent} event */
  function type(event) {
    const { key = "", target } = event;
    const isOnBoard = squareOf(event) >= 0;
    const isElsewhere = document.querySelector("dialog[open]") || (target instanceof Element && target.closest("input, textarea, select"));
    if (event.ctrlKey || event.metaKey || event.altKey || isElsewhere || element.closest("[data-stage=over]")) return;
    const { x, y } = place(cursor);
    const file = key.length === 1 ? FILES.indexOf(key.toLowerCase()) : -1;
    if (file >= 0) {
      focus(8 * y + file);
    } else if (/^[1-8]$/.test(key)) {
      focus(8 * (8 - Number(key)) + x);
      if (hasTypedFile) actions.press(cursor, false);
    } else if (key in STEPS && (isOnBoard || target === document.body)) {
      focus(nearestSquare(x + STEPS[key][0], y + STEPS[key][1]));
    } else if ((key === "Enter" || key === " ") && isOnBoard) {
      actions.press(cursor, false);
    } else if (key.toLowerCase() in actions.keys) {
      actions.keys[key.toLowerCase()]();
    } else {
      return;
    }
    hasTypedFile = file >= 0;
    event.preventDefault();
  }

  element.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    [isTouch, wasDragged] = [event.pointerType === "touch", false];
    held = { square: squareOf(event), x: event.clientX, y: event.clientY };
  });
  element.addEventListener("pointermove", drag);
  element.addEventListener("pointerup", release);
  element.addEventListener("pointercancel", release);
  // Taps are read as clicks, because that is all that a screen reader sends.
  element.addEventListener("click", (event) => {
    const square = squareOf(event);
    if (square >= 0 && !wasDragged) actions.press(square, isTouch);
    wasDragged = false;
  });
  element.addEventListener("focusin", (event) => moveCursor(squareOf(event)));
  document.addEventListener("keydown", type);
}
