import { play } from "../shared/effects.js";
import { EMPTY, toCell, toPair } from "./paths.js";

// A drag counts only this near a cell's middle, so that cutting a corner picks up nothing.
const REACH = 0.45;

export function createBoard(host, { onTap, onDrag }) {
  const { el, t } = host;
  const { rows, values, language } = host.view;
  const size = rows.length;
  const headings = { 1: "right", [-1]: "left", [size]: "down", [-size]: "up" };
  let cursor = toCell([Math.floor(size / 2) - 1, Math.floor(size / 2)], size);
  let drag = null;
  let wasDragged = false;

  const cells = Array.from({ length: size * size }, (_, cell) =>
    el(
      "div",
      {
        role: "gridcell",
        class: "cell",
        "data-part": "tile",
        onfocus: () => point(cell),
        // A drag ends in a click too. A screen reader's click has no count.
        onclick: ({ detail }) => (!wasDragged || detail === 0) && onTap(cell),
        onpointerdown({ button, pointerId }) {
          if (button === 0) [drag, wasDragged] = [{ pointerId, last: cell }, false];
        },
      },
      ["span", "small", "i"].map((tag) => el(tag, { "data-part": tag === "span" && "letter", "aria-hidden": "true", lang: language })),
    ),
  );
  const element = el(
    "div",
    { class: "board", "data-part": "board", role: "grid", "aria-label": t("board"), "aria-multiselectable": "true" },
    rows.map((_, row) => el("div", { role: "row" }, cells.slice(row * size, (row + 1) * size))),
  );
  element.style.setProperty("--cells", size);

  function follow({ pointerId, clientX, clientY, buttons }) {
    if (!buttons) drag = null;
    if (pointerId !== drag?.pointerId) return;
    const under = document.elementFromPoint(clientX, clientY)?.closest(".cell");
    const cell = cells.indexOf(under);
    if (cell < 0 || cell === drag.last) return;
    const { x, y, width, height } = under.getBoundingClientRect();
    if (Math.hypot(clientX - x - width / 2, clientY - y - height / 2) > width * REACH) return;
    onDrag(cell, wasDragged ? null : drag.last);
    [drag.last, wasDragged] = [cell, true];
  }

  function point(cell) {
    cursor = cell;
    cells.forEach((each, index) => (each.tabIndex = index === cursor ? 0 : -1));
  }

  function describe(cell, letter, { isNew, isChoice, step }) {
    const [row, column] = toPair(cell, size);
    const parts = [
      letter ? t("letter", { letter: letter.toUpperCase(), count: values[letter] }) : t("cell.empty"),
      isNew ? t("cell.new") : isChoice && t("cell.choice"),
      step && t("cell.step", { step }),
      t("cell.place", { row: row + 1, column: column + 1 }),
    ];
    return parts.filter(Boolean).join(", ");
  }

  element.addEventListener("pointermove", follow);
  // Otherwise Chromium takes a quick trace for a fling, and spends the next tap on stopping it.
  element.addEventListener("touchmove", (event) => event.touches.length === 1 && event.preventDefault());
  point(cursor);
  return {
    element,
    point,
    cursor: () => cursor,
    focus: () => cells[cursor].focus({ preventScroll: true }),
    pop: (cell) => play(cells[cell], "pop"),

    step(down, across) {
      const [row, column] = toPair(cursor, size);
      const clamp = (index) => Math.max(0, Math.min(size - 1, index));
      cells[toCell([clamp(row + down), clamp(column + across)], size)].focus();
    },

    /** `mark` is a word on show: its new `cell`, its `path`, and the `side` that it belongs to. */
    draw(letters, mark, canChoose = () => false) {
      element.dataset.side = mark.side;
      cells.forEach((tile, cell) => {
        const letter = letters[cell] === EMPTY ? "" : letters[cell];
        const step = mark.path.indexOf(cell) + 1;
        const [isNew, isChoice] = [cell === mark.cell, canChoose(cell)];
        const [face, value, arrow] = tile.children;
        face.textContent = letter;
        tile.dataset.letter = letter.toLowerCase();
        value.textContent = values[letter] ?? "";
        arrow.dataset.heading = step > 1 ? headings[cell - mark.path[step - 2]] : "";
        tile.classList.toggle("filled", letter !== "");
        tile.classList.toggle("new", isNew);
        tile.classList.toggle("choice", isChoice);
        tile.setAttribute("aria-selected", step > 0);
        tile.setAttribute("aria-label", describe(cell, letter, { isNew, isChoice, step }));
      });
    },
  };
}
