// The pieces' drawings, in a square of 100 units. pieces.css colours each kind of shape.

import { isWhite } from "./squares.js";

/** @param {number} x @param {number} y @param {number} radius */
const ball = (x, y, radius) => `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0Z`;

/** A centred bar with round ends. @param {number} top @param {number} width @param {number} height */
const bar = (top, width, height) => `M${50 - width / 2} ${top}h${width}a1 1 0 0 1 0 ${height}h${-width}a1 1 0 0 1 0 ${-height}Z`;

const FOOT = ["body", bar(78, 48, 12)];

/** @type {Record<string, string[][]>} From back to front: each shape's kind and its path. */
const SHAPES = {
  p: [
    ["body", "M42 54C42 66 36 72 33 80H67C64 72 58 66 58 54Z"],
    ["body", ball(50, 36, 14)],
    ["shine", "M42.5 36a7.5 7.5 0 0 1 6-7.3"],
    ["trim", bar(48, 22, 9)],
    ["body", bar(78, 38, 12)],
  ],
  r: [
    ["body", "M35 42 31 80H69L65 42Z"],
    ["body", "M26 16H38V25H44V16H56V25H62V16H74V32L67 41H33L26 32Z"],
    ["trim", bar(38, 32, 9)],
    ["mark", "M45.5 70V62a4.5 4.5 0 0 1 9 0V70Z"],
    FOOT,
  ],
  n: [
    ["trim", "M48 16C74 13 90 42 79 80H60Z"],
    ["body", "M30 80C29 66 43 61 46 49C42 53 38 54 35 55C32 59 29 62 24 61C18 59 13 54 15 49C19 41 25 34 30 26C31 21 31 15 33 10C39 12 43 15 45 19C66 21 76 48 69 80Z"],
    ["mark", ball(37, 34, 3.4)],
    ["mark", ball(22.5, 51, 2)],
    ["shine", "M52 31C58 36 61 44 62 53"],
    FOOT,
  ],
  b: [
    ["body", "M42 64C41 72 36 75 33 80H67C64 75 59 72 58 64Z"],
    ["body", "M50 18C60 26 70 35 70 46C70 54 65 59 60 62H40C35 59 30 54 30 46C30 35 40 26 50 18Z"],
    ["cut", "M60 32 50 46"],
    ["shine", "M37.5 47C37.5 42 40 38 43 35"],
    ["trim", ball(50, 14, 5.5)],
    ["trim", bar(59, 26, 9)],
    FOOT,
  ],
  q: [
    ["body", "M30 72 14 33 32 50 31 22 43 46 50 16 57 46 69 22 68 50 86 33 70 72Z"],
    ...[[13, 31], [30, 19], [50, 13], [70, 19], [87, 31]].map(([x, y]) => ["trim", ball(x, y, 5.5)]),
    ["mark", "M50 53l4 5.5-4 5.5-4-5.500Z"],
    ["trim", bar(69, 38, 9)],
    FOOT,
  ],
  k: [
    ["trim", "M45.5 5H54.500V13H63V22H54.500V36H45.500V22H37V13H45.500Z"],
    ["body", "M30 72C24 62 15 57 15 46C15 31 38 27 50 43C62 27 85 31 85 46C85 57 76 62 70 72Z"],
    ["body", "M50 70C46 58 40 50 40 41C40 27 60 27 60 41C60 50 54 58 50 70Z"],
    ["shine", "M23 47C23 43 26 41 30 41"],
    ["trim", bar(69, 38, 9)],
    FOOT,
  ],
};

/** @param {string} tag @param {Record<string, string | number>} attributes @param {...Node} children */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {string} piece A FEN's letter. */
export const sideOf = (piece) => (isWhite(piece) ? "white" : "black");

/** @param {string} piece @param {Record<string, number>} [box] Its place in a larger picture. */
export function drawPiece(piece, box) {
  return svg(
    "svg",
    { class: `chess-piece ${sideOf(piece)}`, viewBox: "0 0 100 100", "aria-hidden": "true", ...box },
    ...SHAPES[piece.toLowerCase()].map(([kind, d]) => svg("path", { class: kind, d })),
  );
}
