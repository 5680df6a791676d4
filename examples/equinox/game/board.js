// Draws the sky, and says in words what it shows.

import { NAMES, SIZE, columnOf, rowOf } from "./rules.js";

const grid = document.querySelector("#grid");
const cells = [];

export const placeOf = (cell) => `Row ${rowOf(cell) + 1}, column ${columnOf(cell) + 1}`;

function add(parent, properties) {
  return parent.appendChild(Object.assign(document.createElement("div"), properties));
}

export function build({ givens, signs }) {
  for (const [cell] of givens.entries()) {
    if (columnOf(cell) === 0) add(grid, { role: "row" });
    cells.push(add(grid.lastChild, { role: "gridcell", className: "cell" }));
    cells[cell].dataset.cell = cell;
    cells[cell].style.setProperty("--wave", rowOf(cell) + columnOf(cell));
    cells[cell].append(document.querySelector("#faces").content.cloneNode(true));
  }
  for (const { from, to, sign } of signs) {
    const className = sign === "=" ? "sign same" : "sign different";
    const { style } = add(document.querySelector("#signs"), { className });
    style.left = `${((columnOf(from) + columnOf(to) + 1) * 50) / SIZE}%`;
    style.top = `${((rowOf(from) + rowOf(to) + 1) * 50) / SIZE}%`;
  }
}

function signsAround(cell, signs) {
  const sides = { [-SIZE]: "above", [SIZE]: "below", [-1]: "on the left", 1: "on the right" };
  return signs
    .filter(({ from, to }) => from === cell || to === cell)
    .map(({ from, to, sign }) => {
      const side = sides[from + to - 2 * cell];
      return `${sign === "=" ? "matches" : "differs from"} the cell ${side}`;
    });
}

export function draw({ sky, signs, cursor, isFixed, broken, orbit }) {
  for (const [cell, element] of cells.entries()) {
    const step = orbit.indexOf(cell) + 1;
    element.dataset.mark = NAMES[sky[cell]];
    element.tabIndex = cell === cursor ? 0 : -1;
    element.classList.toggle("fixed", isFixed(cell));
    element.classList.toggle("broken", broken.includes(cell));
    element.classList.toggle("head", cell === orbit.at(-1));
    const facts = [
      NAMES[sky[cell]],
      isFixed(cell) && "fixed",
      broken.includes(cell) && "breaks a rule",
      step && `step ${step} of the orbit`,
      ...signsAround(cell, signs),
    ];
    element.ariaLabel = `${placeOf(cell)}: ${facts.filter(Boolean).join(", ")}`;
  }
  const points = orbit.map((cell) => `${columnOf(cell) + 0.5},${rowOf(cell) + 0.5}`).join(" ");
  for (const line of document.querySelectorAll("#orbit polyline")) {
    line.setAttribute("points", points);
  }
  if (grid.contains(document.activeElement)) focus(cursor);
}

export const focus = (cell) => cells[cell].focus();

export function cellAt({ clientX, clientY }) {
  return cells.indexOf(document.elementFromPoint(clientX, clientY)?.closest(".cell"));
}
