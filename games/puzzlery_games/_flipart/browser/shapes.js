// Draws a piece as SVG. One unit is one cell, and the origin is the middle of the pivot.

/** @typedef {import("./types.js").Cell} Cell */

const GAP = 0.055;
const RADIUS = 0.2;
/** Up, right, down and left, as steps in x and y. */
const SIDES = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];
/** The patterns of a finished picture. Each fills one cell, and a piece repeats one of them. */
const MOTIFS = [
  "M-.5-.5h1a1 1 0 0 1-1 1z",
  "M-.5-.5a.5.5 0 0 0 1 0zM-.5 0a.5.5 0 0 0 1 0z",
  "M-.5.5a1 1 0 0 1 1-1a1 1 0 0 1-1 1z",
  "M-.5-.5h1l-1 1z",
  "M.5-.5a1 1 0 0 1-1 1v-.2a.8.8 0 0 0 .8-.8zM.1-.5a.6.6 0 0 1-.6.6v-.2a.4.4 0 0 0 .4-.4zM-.3-.5a.2.2 0 0 1-.2.2v-.2z",
  "M0-.5a.5.5 0 0 0 .5.5a.5.5 0 0 0-.5.5a.5.5 0 0 0-.5-.5a.5.5 0 0 0 .5-.5z",
  "M-.5-.3h1v.2h-1zM-.5.1h1v.2h-1z",
];

/** @param {string} tag @param {Record<string, string | number>} attributes @param {...Node} children */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** A rounded path round the cells, and round any hole in them. @param {Cell[]} cells */
export function outline(cells) {
  const filled = new Set(cells.map(([row, column]) => `${column},${row}`));
  const has = (/** @type {number} */ x, /** @type {number} */ y) => filled.has(`${x},${y}`);
  const walked = new Set();

  /** Follows the edge clockwise from one side of a cell. @param {number[]} start */
  function loop([x, y, side]) {
    const corners = [];
    while (!walked.has(`${x},${y},${side}`)) {
      walked.add(`${x},${y},${side}`);
      const [[outX, outY], [onX, onY]] = [SIDES[side], SIDES[(side + 1) % 4]];
      const isConvex = !has(x + onX, y + onY);
      if (!isConvex && !has(x + onX + outX, y + onY + outY)) {
        [x, y] = [x + onX, y + onY];
        continue;
      }
      const [bend, radius] = isConvex ? [-1, RADIUS] : [1, RADIUS / 2];
      const cornerX = x + outX * (0.5 - GAP) + onX * (0.5 + bend * GAP);
      const cornerY = y + outY * (0.5 - GAP) + onY * (0.5 + bend * GAP);
      const from = [cornerX - onX * radius, cornerY - onY * radius];
      const to = [cornerX + bend * outX * radius, cornerY + bend * outY * radius];
      corners.push(`${from}Q${cornerX},${cornerY} ${to}`);
      [x, y, side] = isConvex ? [x, y, (side + 1) % 4] : [x + onX + outX, y + onY + outY, (side + 3) % 4];
    }
    return corners.length ? `M${corners.join("L")}Z` : "";
  }

  const edges = cells.flatMap(([y, x]) => SIDES.flatMap(([outX, outY], side) => (has(x + outX, y + outY) ? [] : [[x, y, side]])));
  return edges.map(loop).join("");
}

/** A sun on the pivot, and the piece's motif in each other cell. @param {Cell[]} cells @param {number} seed */
export function pattern(cells, seed) {
  return cells.map(([row, column]) => {
    const quarters = (seed + 2 * Math.abs(row) + Math.abs(row + column)) % 4;
    const marks =
      row || column
        ? [svg("path", { d: MOTIFS[seed % MOTIFS.length] })]
        : [svg("circle", { r: 0.34 }), svg("circle", { class: "eye", r: 0.14 })];
    const place = `translate(${column} ${row}) rotate(${quarters * 90})`;
    return svg("g", { transform: place }, svg("g", { class: "motif" }, ...marks));
  });
}
