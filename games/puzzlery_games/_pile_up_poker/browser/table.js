// The grid with its labels, the held cards and the discards. Each card is one element that moves.

import { drawFace, nameOf } from "./faces.js";
import { createLabel } from "./labels.js";
import { linesOfGrid } from "./scoring.js";

/** @typedef {import("./draft.js").Draft} Draft */

const GLIDE = { duration: 220, easing: "cubic-bezier(0.2, 0.8, 0.3, 1)" };
const WHOLE_DEAL_MS = 400;
const MOST_IN_A_ROW = 10;

/** @param {import("./types.js").Host} host */
export function createTable(host) {
  const { el, t, view } = host;
  const size = view.grid.length;
  const lines = linesOfGrid(size);
  const corners = lines[2 * size].cells;
  const handSize = (size * (size + 1)) / view.rounds;
  /** @type {Map<string, HTMLElement>} */
  const faces = new Map();

  const labels = [...lines, /** @type {const} */ ({ kind: "discards", number: 1 })].map((line) => createLabel(host, line));
  const cells = Array.from({ length: size * size }, (_, cell) =>
    el("button", { class: "place", "data-part": "cell", "data-cell": cell, "data-corner": corners.includes(cell), tabindex: cell ? -1 : 0 }),
  );
  const slots = Array.from({ length: handSize }, (_, slot) => el("button", { class: "place", "data-slot": slot, tabindex: slot ? -1 : 0 }));
  const pile = Array.from({ length: size }, () => el("span", { class: "place" }));
  const board = el(
    "div",
    { class: "felt", role: "group", "aria-label": t("grid"), "data-part": "board" },
    lines.slice(0, size).flatMap((row, index) => [...row.cells.map((cell) => cells[cell]), labels[index].element]),
    labels.slice(size, -1).map((label) => label.element),
  );
  const hand = el("div", { class: "held", role: "group", "aria-label": t("held"), "data-part": "hand" }, slots);
  const discarded = el("div", { class: "pile", role: "img" }, pile);
  const discards = el("div", { class: "discards" }, discarded, labels[labels.length - 1].element);

  /** @param {number} cell */
  function nameOfCell(cell) {
    return t(corners.includes(cell) ? "cell.corner" : "cell", { row: Math.floor(cell / size) + 1, column: (cell % size) + 1 });
  }

  /** @param {string} card */
  function faceOf(card) {
    const face = faces.get(card) ?? drawFace(host, card);
    faces.set(card, face);
    return face;
  }

  /** @param {HTMLElement} place @param {string | null | undefined} card @param {string} state */
  function fill(place, card, state) {
    place.dataset.state = card ? state : "empty";
    if (!card) place.replaceChildren();
    else if (place.firstChild !== faceOf(card)) place.replaceChildren(faceOf(card));
  }

  /** @param {Draft} draft */
  function drawCells({ grid, settled, picked }) {
    cells.forEach((place, cell) => {
      const card = grid[cell];
      fill(place, card, settled[cell] ? "settled" : "loose");
      place.ariaLabel = `${nameOfCell(cell)}: ${t(`cell.${place.dataset.state}`, { card: card && nameOf(host, card) })}`;
      place.ariaPressed = card && !settled[cell] ? String(card === picked) : null;
    });
  }

  /** @param {Draft} draft */
  function drawHand({ held, places, missing, picked }) {
    slots.forEach((place, slot) => {
      const card = held[slot];
      const isHere = Boolean(card) && !places.has(card);
      fill(place, isHere ? card : null, missing ? "loose" : "spare");
      place.ariaLabel = card ? t(`slot.${place.dataset.state}`, { card: nameOf(host, card) }) : null;
      place.ariaPressed = isHere ? String(card === picked) : null;
      place.dataset.note = t("spare");
    });
  }

  /** @param {Map<HTMLElement, DOMRect>} before */
  function animate(before) {
    const dealt = slots.flatMap((slot) => [...slot.children]).filter((face) => !before.has(/** @type {HTMLElement} */ (face)));
    dealt.forEach((face, order) => {
      const from = { opacity: 0, transform: "translate(120%, -60%) rotate(25deg) rotateY(90deg)" };
      face.animate([from, {}], { ...GLIDE, duration: 320, delay: 150 + (order * WHOLE_DEAL_MS) / dealt.length, fill: "backwards" });
    });
    for (const [face, from] of before) {
      const to = face.getBoundingClientRect();
      const [x, y] = [from.x - to.x, from.y - to.y];
      if (!to.width || Math.hypot(x, y) < to.width / 4) continue;
      const start = `translate(${x}px, ${y}px) scale(${from.width / to.width}, ${from.height / to.height})`;
      const above = { zIndex: 3, transformOrigin: "0 0" };
      face.animate([{ ...above, transform: start }, { ...above, transform: "none" }], GLIDE);
    }
  }

  /** Returns what to tell a screen reader about the lines that changed. @param {Draft} draft */
  function draw(draft) {
    const before = new Map([...faces.values()].map((face) => [face, face.getBoundingClientRect()]));
    // A dragged card glides on from where it was let go.
    for (const face of faces.values()) face.style.removeProperty("translate");
    drawCells(draft);
    drawHand(draft);
    for (const [index, place] of pile.entries()) fill(place, draft.view.discards[index], "settled");
    const names = draft.view.discards.map((card) => nameOf(host, card));
    discarded.ariaLabel = t("discarded", { cards: names.join(", ") || t("none") });
    if (!host.reducedMotion) animate(before);
    return draft.score.lines.map((line, index) => labels[index].draw(line, draft)).filter(Boolean).join(" ");
  }

  /** Makes a paying line's cards jump. @param {import("./types.js").Line} line @param {number} index */
  function cheer(line, index) {
    const jump = [{}, { scale: 1.12, filter: "drop-shadow(0 0 6px gold)", zIndex: 3 }, {}];
    for (const each of [...line.cards.map(faceOf), labels[index].element]) each.animate(jump, 320);
  }

  return { board, hand, discards, cells, slots, size, handColumns: Math.min(handSize, MOST_IN_A_ROW), nameOfCell, draw, cheer };
}
