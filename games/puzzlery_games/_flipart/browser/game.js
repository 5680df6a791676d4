import { pause } from "../shared/effects.js";
import { createBoard, seedOf } from "./board.js";
import { watchKeyboard, watchPointer } from "./input.js";
import { Layout } from "./layout.js";
import { Sender } from "./sender.js";
import { gapsOf, nameOf, positionOf } from "./speech.js";

const UNVEILING_MS = 2_600;
const TITLES = 8;

/** @param {HTMLElement} root @param {import("./types.js").Host} host */
export function mount(root, host) {
  const { el, t } = host;
  const { par, invisible, rows, columns } = host.view;
  const layout = new Layout(host.view);
  const board = createBoard(host, layout);
  const sender = new Sender(host, restore);
  const seed = seedOf(layout);
  const title = t("title", { name: t(`title.${Math.floor(seed / 4) % TITLES}`), number: (seed % 97) + 1 });

  const [turns, gaps] = [el("p", { class: "turns" }), el("p", { class: "gaps" })];
  const verdict = el("span");
  const tally = el("div", { class: "tally" }, turns, el("p", {}, el("b", {}, String(par)), ` ${t("par")}`), gaps);
  const plaque = el("p", { class: "plaque", "data-part": "plaque" }, el("cite", {}, title), verdict);
  const easel = el("div", { class: "easel" }, board.element);
  let isSolved = false;
  let unveiled = Promise.resolve();

  function draw() {
    const [count, bare] = [layout.total, layout.gaps().length];
    isSolved = bare === 0;
    board.draw();
    board.element.inert = isSolved;
    root.toggleAttribute("data-solved", isSolved);
    turns.replaceChildren(el("b", {}, String(count)), ` ${t("turns", { count })}`);
    gaps.replaceChildren(el("b", {}, String(bare)), ` ${t("gaps", { count: bare })}`);
    verdict.textContent = t(count === par ? "verdict.perfect" : "verdict", { count, par });
    [tally.hidden, plaque.hidden] = [isSolved, !isSolved];
    board.pivots.forEach((pivot, piece) => {
      const name = nameOf(t, layout, piece);
      pivot.setAttribute("aria-label", invisible ? name : `${name} ${positionOf(t, layout, piece)}`);
    });
  }

  /** @param {number} piece */
  function turn(piece) {
    if (isSolved) return;
    layout.arrange(layout.turns.with(piece, layout.turns[piece] + 1));
    sender.add(piece);
    board.glimpse(piece);
    draw();
    if (isSolved) {
      sender.send();
      unveiled = pause(host, UNVEILING_MS);
      host.announce(`${t("solved")} ${verdict.textContent}`);
    } else {
      host.announce(`${positionOf(t, layout, piece)} ${gaps.textContent}.`);
    }
  }

  /** Goes back to the board that the server has. */
  function restore() {
    sender.reset();
    layout.arrange(host.view.pieces.map((piece) => piece.turns));
    draw();
  }

  /** @param {import("./types.js").View} view */
  function update(view) {
    // A slow answer may only be behind this page's own turns, and those must not be lost.
    if (view.pieces.some(({ turns }, piece) => turns > layout.turns[piece])) restore();
  }

  const readGaps = () => host.announce(invisible ? `${gaps.textContent}.` : gapsOf(t, layout));
  const controls = { board, layout, invisible, turn, readGaps };
  watchPointer(easel, controls);
  watchKeyboard(controls);

  root.style.setProperty("--rows", String(rows));
  root.style.setProperty("--columns", String(columns));
  root.toggleAttribute("data-invisible", invisible);
  root.append(el("div", { class: "studio" }, el("div", { class: "caption" }, tally, plaque), easel));
  draw();
  for (const piece of sender.leftBehind()) turn(piece);
  return { update, flush: () => sender.flush(), celebrate: () => unveiled };
}
