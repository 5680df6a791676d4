// The tower as drawn: cells that stay put, the tiles in them, and the path across them.

import { pointIn } from "../shared/pointing.js";
import { collapse } from "./motion.js";

const SVG = "http://www.w3.org/2000/svg";
const SCROLL_EDGE_PX = 24;
const SCROLL_STEP_PX = 5;
const PAGE = 0.7;

export function createTower(host) {
  const { el, t } = host;
  const [height, width] = [host.view.rows.length, host.view.rows[0].length];
  const cells = host.view.rows.map((text, row) =>
    [...text].map((_, column) => el("div", { role: "gridcell", id: `cell-${row}-${column}` })),
  );
  const grid = el(
    "div",
    { role: "grid", tabindex: "0", "aria-label": t("tower"), "aria-multiselectable": "true" },
    ...cells.map((row) => el("div", { role: "row" }, ...row)),
  );
  const drawing = document.createElementNS(SVG, "svg");
  const line = drawing.appendChild(document.createElementNS(SVG, "polyline"));
  drawing.setAttribute("viewBox", `0 0 ${width} ${height}`);
  drawing.setAttribute("aria-hidden", "true");
  const board = el("div", { class: "board", "data-part": "board" }, grid, drawing);
  const well = el("div", { class: "well" }, board);
  const scroller = (name, arrow, sign) =>
    el(
      "button",
      {
        class: "button small",
        "aria-label": t(`scroll.${name}`),
        onclick: () => well.scrollBy(0, sign * PAGE * well.clientHeight),
      },
      arrow,
    );
  const lift = el("div", { class: "lift" }, scroller("up", "↑", -1), scroller("down", "↓", 1));
  const element = el("div", { class: "tower" }, well, lift);
  element.style.setProperty("--rows", height);
  element.style.setProperty("--columns", width);
  new ResizeObserver(() => {
    lift.hidden = board.offsetHeight <= well.clientHeight;
    well.scrollTop = well.scrollHeight;
  }).observe(element);

  let tiles = [];
  let cursor = { row: height - 1, column: 0 };
  const cellOf = ({ row, column }) => cells[row][column];
  const find = (row, column) => tiles.find((tile) => tile.row === row && tile.column === column);
  const reveal = (place) => lift.hidden || cellOf(place).scrollIntoView({ block: "nearest" });

  function describe({ letter, value, star, rare, minimum }, doomed) {
    const parts = [
      letter ? t("tile.letter", { letter, value }) : t("tile.blank"),
      star && t("tile.star"),
      rare && t("tile.rare"),
      minimum && t("tile.minimum", { count: minimum }),
      doomed && t("tile.doomed"),
    ];
    return parts.filter(Boolean).join(", ");
  }

  function drawTile({ letter, value, star, rare, minimum }) {
    const kinds = ["tile", !letter && "blank", star && "star", rare && "rare"];
    return el(
      "div",
      {
        class: kinds.filter(Boolean).join(" "),
        "aria-hidden": "true",
        "data-part": "tile",
        "data-letter": letter?.toLowerCase(),
        "data-value": letter ? String(value) : null,
      },
      el("b", { "data-part": "letter" }, letter),
      ...(minimum ? [el("small", {}, String(minimum))] : []),
    );
  }

  /** With a move's `result`, the tiles pop and fall from where they were. */
  function draw(next, result) {
    const before = tiles.map((tile) => ({ ...tile, face: cellOf(tile).firstChild }));
    tiles = next;
    for (const cell of cells.flat()) {
      cell.replaceChildren();
      cell.className = "";
      Object.assign(cell, { ariaLabel: t("tile.empty"), ariaSelected: null });
    }
    for (const tile of tiles) cellOf(tile).append(drawTile(tile));
    if (result && !host.reducedMotion) return collapse(host, board, cells, before, result);
  }

  function mark(path, cleared) {
    for (const tile of tiles) {
      const [cell, picked] = [cellOf(tile), path.includes(tile)];
      const doomed = !picked && cleared.includes(tile);
      cell.ariaSelected = String(picked);
      cell.ariaLabel = describe(tile, doomed);
      cell.classList.toggle("doomed", doomed);
      cell.classList.toggle("last", tile === path.at(-1));
    }
    line.setAttribute("points", path.map((at) => `${at.column + 0.5},${at.row + 0.5}`).join(" "));
  }

  function walk(down, across) {
    const clamp = (index, size) => Math.min(Math.max(index, 0), size - 1);
    delete cellOf(cursor).dataset.cursor;
    cursor = { row: clamp(cursor.row + down, height), column: clamp(cursor.column + across, width) };
    cellOf(cursor).dataset.cursor = "";
    grid.setAttribute("aria-activedescendant", cellOf(cursor).id);
    reveal(cursor);
  }

  /** A pointer's place, in tiles from the top left corner. */
  function locate(event) {
    const { x, y } = pointIn(board, event);
    return { x: x * width, y: y * height };
  }

  function scrollToward({ clientY }) {
    const { top, bottom } = well.getBoundingClientRect();
    if (clientY < top + SCROLL_EDGE_PX) well.scrollTop -= SCROLL_STEP_PX;
    if (clientY > bottom - SCROLL_EDGE_PX) well.scrollTop += SCROLL_STEP_PX;
  }

  walk(0, 0);
  return {
    element,
    board,
    grid,
    draw,
    mark,
    walk,
    reveal,
    locate,
    scrollToward,
    isNear: ({ x, y }, gap) => x > -gap && y > -gap && x < width + gap && y < height + gap,
    tileAt: ({ x, y }) => find(Math.floor(y), Math.floor(x)),
    tileIn: (target) => tiles.find((tile) => cellOf(tile).contains(target)),
    tileAtCursor: () => find(cursor.row, cursor.column),
  };
}
